#pragma once
#include <optional>
#include <span>

#include "base/date.hpp"
#include "grammar/clause.hpp"
#include "grammar/phrases.hpp"

namespace reme {

// A statement taken apart for comparing with others that the same person has made.
class Claim {
public:
    // Plain text, without links. `topic` is what an opening "it" or "she" stands for.
    explicit Claim(std::string_view statement, std::string_view topic = {});

    // Whether it says nothing that the other does not, in nearly the same words.
    bool repeats(const Claim& other) const;

    // Whether it surely takes the place of `old`: it gives the same thing another value, names the old value as past,
    // or is the plain opposite of a rule or a liking. If so, the parts of `old` that tell something else and still
    // hold.
    std::optional<Strings> replaces(const Claim& old) const;

    bool announces_change() const;

private:
    std::vector<Clause> clauses_;
    bool depends_on_day_;
};

// Whether the sentence tells of a change, or of what the speaker likes or wants always done. An order for the task at
// hand does not. Such a sentence is worth comparing with the digest, however little else it says.
bool may_outdate(const Parsed& sentence);

// Whether the text is one of the earlier ones, and a later one of those has replaced it. It is then news, and no
// repeat.
bool changes_back(std::span<const std::string> earlier, const std::string& text);

// The quote with the day on which it was said, for one that means nothing without; and the quote again.
std::string with_day_said(const std::string& quote, Date day);
std::string without_day_said(std::string_view statement);

}  // namespace reme
