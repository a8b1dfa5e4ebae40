#pragma once
#include <string_view>
#include <vector>

namespace reme {

// A fixed set of words, written as one string literal with spaces between them.
class WordSet {
public:
    explicit WordSet(std::string_view literal);

    bool contains(std::string_view word) const;

private:
    std::vector<std::string_view> words_;  // sorted
};

}  // namespace reme
