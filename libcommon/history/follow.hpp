#pragma once

#include "base/clock.hpp"
#include "history/record.hpp"
#include "statements/table.hpp"

namespace reme {

// The statement table, brought up to date from the last commit that it saw. With Access::read nothing is written, and a
// table that is behind is made in memory. So is one that cannot be written.
StatementTable follow_history(const Workspace& workspace, const Clock& clock, Access access = Access::write);

// What a change's record says of its statements.
StatementEntries entries_in(const Record& record, StatementEntry::Fate fate, const Workspace& workspace);

}  // namespace reme
