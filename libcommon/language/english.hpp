#pragma once
#include "language/word.hpp"

namespace reme {

// Tags each word that is not Chinese.
void tag_english_words(Words& words, const KnownNames& names);

}  // namespace reme
