#pragma once
#include <string>

#include "dream/dream.hpp"

namespace reme {

// A line for each change that was applied or held, and one that sums up. In a dry run, the diffs instead of the lines.
std::string format_report(const DreamReport& report, bool dry_run);

// The refusals and the failures, a line each.
Strings troubles_in(const DreamReport& report);

}  // namespace reme
