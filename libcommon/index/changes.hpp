#pragma once
#include <functional>
#include <string>
#include <vector>

#include "base/observer.hpp"
#include "index/snapshot.hpp"
#include "index/walk.hpp"

namespace reme {

// How the files differ from a snapshot. A changed note is in both lists.
struct Difference {
    std::vector<FileStamp> to_index;  // sorted by path
    std::vector<NoteId> to_drop;

    bool empty() const { return to_index.empty() && to_drop.empty(); }
};

Difference compare(const Snapshot& snapshot, const Listing& listing);

// For sorted paths that are known to have changed, and a listing of just them.
Difference compare_files(const Snapshot& snapshot, const Strings& paths, const Listing& listing);

// Turns a finished segment into a part, on disk or in memory. Called from several threads.
using KeepSegment = std::function<Part(std::string bytes)>;

// The snapshot with the difference made up. Reads and indexes the files on all cores.
Snapshot with_difference(Snapshot snapshot, const Difference& difference, const Workspace& workspace,
                         const KeepSegment& keep, const Observer& observer);

}  // namespace reme
