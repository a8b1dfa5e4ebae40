#pragma once
#include <optional>
#include <string>

#include "base/date.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"

// What Command::option does with a flag's value, by the type of its target.

namespace reme {

template <typename Target>
auto text_into(Target& target) {
    return [&target](const std::string& value) { target = value; };
}

inline auto each_into(Strings& target) {
    return [&target](const std::string& value) { target.push_back(value); };
}

template <typename Target>
auto count_into(Target& target, std::int64_t minimum) {
    return [&target, minimum](const std::string& value) {
        const auto number = parse_integer(value);
        if (!number || *number < minimum) throw Error{"'{}' is not a whole number of at least {}", value, minimum};
        target = static_cast<std::size_t>(*number);
    };
}

inline auto fraction_into(double& target) {
    return [&target](const std::string& value) {
        const auto number = parse_number(value);
        if (!number || *number < 0 || *number > 1) throw Error{"'{}' is not a number from 0 to 1", value};
        target = *number;
    };
}

inline auto colour_into(bool& target) {
    return [&target](const std::string& when) {
        if (when != "auto" && when != "always" && when != "never")
            throw Error{"'{}' is not auto, always or never", when};
        target = when == "auto" ? wants_colour() : when == "always";
    };
}

inline auto date_into(std::optional<Date>& target) {
    return [&target](const std::string& value) { target = Date::require(value); };
}

}  // namespace reme
