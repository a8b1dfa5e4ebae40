#pragma once
#include "base/date.hpp"
#include "base/text.hpp"

namespace reme {

// One date such as 25/03/2026 settles it for a column, and so do dots. Nothing if no cell tells.
std::optional<bool> is_day_first(const Strings& cells);

// A day in any usual spelling of a spreadsheet. Throws if it could be either of two, for want of `day_first`.
std::optional<Date> cell_date(const std::string& cell, std::optional<bool> day_first, Date today);

}  // namespace reme
