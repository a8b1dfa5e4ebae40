#pragma once
#include "history/history.hpp"
#include "sync/files.hpp"

namespace reme {

struct CombinedNotes {
    Blobs changes;  // to their tree
    std::size_t replayed = 0;
    std::vector<History::Proposal> held;
    Strings set_aside;  // our commits that could not be replayed
};

// Replays our commits to the digest on their notes, one by one. The work tree is at our commit. `renamed` are our files
// that have a new name.
CombinedNotes combine_notes(const Fork& fork, std::map<std::string, std::string> renamed, const Clock& clock);

}  // namespace reme
