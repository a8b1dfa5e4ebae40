#pragma once
#include <string_view>

#include "base/text.hpp"

namespace reme {

// The same words as words_of, each with the signs that make it another word: C++, C#, .NET, $500, 20%, #ops, @ana.
// Hashes of them are stored, so this can never change.
Strings signed_words_of(std::string_view text);

// Whole words in a row, in any case. A sign that the phrase has must be in the text too.
class WordRun {
public:
    explicit WordRun(std::string_view typed = {});

    bool empty() const { return words_.empty(); }
    bool has_signs() const { return signed_ != words_; }
    const Strings& words() const { return signed_; }
    bool occurs_in(std::string_view text) const;

private:
    Strings words_;
    Strings signed_;
};

}  // namespace reme
