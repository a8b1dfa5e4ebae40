#pragma once
#include <functional>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace reme {

// The text's words in order, without case, accents or punctuation, and not stemmed. In a script without spaces each
// character is one. Hashes of them are stored, so this can never change.
Strings words_of(std::string_view text);

// Whether the words occur in the text, whole and in a row.
bool has_words(std::string_view text, const Strings& words);

using TextTest = std::function<bool(std::string_view)>;

// The text without the sentences that pass the test, and otherwise laid out as it was. Empty if it still passes.
std::string without_sentences(std::string_view text, const TextTest& test);

// Those sentences, on one line; the whole text if no single one passes.
std::string sentences_with(std::string_view text, const TextTest& test);

// From 0 to 1: the share of the two texts' distinct words that both have.
double likeness(std::string_view one, std::string_view other);

}  // namespace reme
