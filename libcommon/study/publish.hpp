#pragma once
#include "history/history.hpp"
#include "study/store.hpp"

namespace reme {

// One change to a learner's memory.
struct StudyChange {
    std::string subject;  // of the commit
    Strings log;          // lines for HISTORY.md
    std::set<Date> days;  // whose JSON has changed
    bool renders_all = false;
    bool keeps_old = true;  // in a commit, if it is not in one yet
    std::vector<FileContent> others;
};

// Writes those days, and all that follows from the store, as one commit; nothing if nothing would change. A damaged
// file, and what depends on it, is left alone. Adds to the change's log, and returns the commit.
std::string publish(const StudyStore& store, StudyChange& change, const Workspace& workspace, History& history,
                    const Clock& clock, std::string_view language);

}  // namespace reme
