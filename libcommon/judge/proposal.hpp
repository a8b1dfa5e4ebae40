#pragma once
#include <functional>
#include <string>
#include <vector>

#include "changes/draft.hpp"
#include "changes/unit.hpp"
#include "judge/engine.hpp"

namespace reme {

// Runs the work on one unit, and says whether it succeeded.
using Attempt = std::function<bool(const Unit&, const std::function<void()>& work)>;

// The changes for one batch of units, by whichever engine. No change accounts for a block of a unit that failed. A redo
// needs the notes that the units came from.
std::vector<Change> propose_changes(const std::vector<Unit>& units, const std::vector<PendingNote>& notes,
                                    const std::string& hint, Engine& engine, Draft& draft, const Attempt& attempt);

}  // namespace reme
