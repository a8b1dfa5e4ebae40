#pragma once
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "dream/source.hpp"
#include "workspace/state.hpp"

namespace reme {

// Which blocks of the daily notes have been dreamt. Each machine appends to a file of its own under .state/dreamt/.
class Checkpoint {
public:
    explicit Checkpoint(const Workspace& workspace);

    bool is_done(const std::string& block) const { return done_.contains(block); }

    // The caller holds the history's lock.
    void mark_done(const Strings& blocks);

private:
    State state_;
    std::set<std::string> done_;
};

// A daily note with blocks still to dream. The others are context.
struct PendingNote {
    Source note;
    std::vector<bool> is_new;  // for each block
};

// The days that have notes, oldest first.
std::vector<Date> days_with_notes(const Workspace& workspace);

// In the order in which their conversations began. A note that cannot be read is named in `failures`.
std::vector<PendingNote> pending_notes(const Workspace& workspace, Date day, const Checkpoint& checkpoint,
                                       Strings& failures);

}  // namespace reme
