#pragma once
#include <string>
#include <vector>

#include "history/history.hpp"
#include "history/log.hpp"
#include "history/record.hpp"
#include "statements/digest.hpp"

namespace reme {

// A change that was held for review.
struct Hold {
    std::string id;
    Commit commit;  // as it was proposed
    Record record;
    std::string tip;          // of its branch, to which a person may have added
    bool has_branch = false;  // if not, somebody has deleted it, and no writer has noticed yet
};

// Whatever has become of them. Oldest first.
std::vector<Hold> list_holds(const Log& log);

// Those that still wait for an answer.
std::vector<Hold> pending_holds(const Log& log, const Workspace& workspace);

// Deletes its branch.
void release(const Hold& hold, History& history);

// Records in a commit that it is not wanted, and releases it. Returns the commit.
std::string reject(const Hold& hold, History& history);

// Takes note of what people did with plain git: a branch that was merged or cherry-picked is accepted, and one that
// was deleted is rejected.
void settle_holds(History& history, const Workspace& workspace);

}  // namespace reme
