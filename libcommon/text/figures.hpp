#pragma once
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "base/date.hpp"
#include "base/text.hpp"

namespace reme {

// The numbers and ISO dates that the text writes in digits, each in one spelling: "12,500" is "12500" and "14.50" is
// "14.5". The numbers of list items do not count.
Strings figures_in(std::string_view text);

// The figures that a text vouches for.
class KnownFigures {
public:
    // Takes those in digits, those spelt out ("twenty-five", "三百", "8k"), and, given the day on which the text was
    // written, the dates that it means by words such as "yesterday", "next Friday" or "9 March".
    void add(std::string_view text, std::optional<Date> day);

    bool contains(const std::string& figure) const { return figures_.contains(figure); }

private:
    std::set<std::string> figures_;
};

}  // namespace reme
