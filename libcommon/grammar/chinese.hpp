#pragma once
#include <string_view>

#include "grammar/word.hpp"

namespace reme {

// Cuts a run of Han characters, found at `offset` in its sentence, into its likeliest words.
void append_chinese_words(std::string_view run, std::size_t offset, Words& words);

// Corrects tags by their neighbours, and joins the characters of people's names, which no dictionary has.
void settle_chinese_words(Words& words, const KnownNames& names);

}  // namespace reme
