#include "text/word_set.hpp"

#include "base/text.hpp"

namespace reme {

WordSet::WordSet(std::string_view literal) : words_{split(literal, ' ')} {
    std::erase(words_, "");
    std::sort(words_.begin(), words_.end());
}

bool WordSet::contains(std::string_view word) const { return std::binary_search(words_.begin(), words_.end(), word); }

}  // namespace reme
