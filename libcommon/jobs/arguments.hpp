#pragma once
#include <vector>

#include "config/assignment.hpp"
#include "jobs/job.hpp"

namespace reme {

// Each value takes the type that the schema gives its key, so query=2026 stays text. A key with no type goes by its
// look.
Value typed_arguments(const Value& schema, const std::vector<Assignment>& assignments);

// The data that the job starts with: its defaults, then the caller's arguments without nulls. A value of the wrong type
// is converted where that is beyond doubt, as "false" is. Throws if they do not fit the schema.
Value checked_arguments(const Job& job, const Value& given);

}  // namespace reme
