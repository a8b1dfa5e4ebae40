#pragma once
#include "changes/check.hpp"

namespace reme {

// The part of check_change for MOVE. Statements keep their sources. A note that is left empty goes: its history, its
// name and the links to it pass to the last note that took a statement.
CheckedChange check_move(const Change& change, Draft& draft);

}  // namespace reme
