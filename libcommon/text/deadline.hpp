#pragma once
#include <optional>
#include <string>

#include "text/dates.hpp"

namespace reme {

// When something that was said on `day` is to be done: one day for "by Friday", the whole month for "next month".
std::optional<Period> deadline_in(std::string_view text, Date day);

// The last day on which something said on `day` holds, if it says so: "until Friday", "just for today".
std::optional<Date> last_day_in(std::string_view text, Date day);

// The text without its words of time, which would be wrong tomorrow.
std::string without_time(std::string_view text);

}  // namespace reme
