#pragma once
#include <string>

#include "base/text.hpp"

namespace reme {

// "user", "now": a search term that a statement may have or lack and still say the same.
bool is_idle_term(std::string_view term);

// The terms by which a statement is recognised in other words: in an assistant's echo of it, or in the message from
// which a model wrote it.
class KeyTerms {
public:
    explicit KeyTerms(std::string_view statement);

    // A search term that every paraphrase has. Empty if the statement says too little to be recognised.
    std::string anchor() const;

    // Whether a sentence with these search terms has all its figures and names, its first and last term, and two thirds
    // of all its terms. Half will do if a figure is among them.
    bool are_in(const Strings& terms) const;

private:
    Strings all_;
    Strings required_;
    bool is_negated_;
};

}  // namespace reme
