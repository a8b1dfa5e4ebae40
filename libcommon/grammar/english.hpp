#pragma once
#include "grammar/word.hpp"

namespace reme {

// Whether it is an ordinary lower-case word, in any of its forms.
bool is_english_word(const std::string& word);

// Tags each word that is not Chinese.
void tag_english_words(Words& words, const KnownNames& names);

}  // namespace reme
