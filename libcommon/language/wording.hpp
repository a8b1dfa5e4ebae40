#pragma once
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace reme {

// The text's words in order, without case, accents or punctuation, and not stemmed. In a script without spaces each
// character is one. Hashes of them are stored, so this can never change.
Strings words_of(std::string_view text);

// Whether the words occur in the text, whole and in a row.
bool has_words(std::string_view text, const Strings& words);

// From 0 to 1: the share of the two texts' distinct words that both have.
double likeness(std::string_view one, std::string_view other);

}  // namespace reme
