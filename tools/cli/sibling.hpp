#pragma once

#include "cli/tool.hpp"
#include "statements/table.hpp"

namespace reme {

// That give another tool the configuration of this one.
Strings configuration_flags(const Tool& tool);

// Up to date: reme-review follows the history for it if need be. If that fails there is a warning, and it is empty.
StatementTable sibling_statements(const Tool& tool, const Workspace& workspace);

// Writes the digest of that day into another workspace, by running reme-review, so that they need not load libgit2.
void copy_digest_as_of(const Tool& tool, const Workspace& from, Date day, const Workspace& to);

}  // namespace reme
