#pragma once
#include <functional>

#include "base/observer.hpp"
#include "index/snapshot.hpp"
#include "workspace/workspace.hpp"

namespace reme {

enum class Freshness {
    refresh,    // index what changed, and save that if the index is free and writable
    in_memory,  // the same, but write nothing
    as_stored,  // trust the index; only a missing one is built
};

// Calls `use` with the index, and never waits for a lock. If the index turns out to be damaged, or `use` finds a note
// changed under it and throws StaleIndex, it is called again with a better one.
void with_index(const Workspace& workspace, Freshness freshness, const Observer& observer,
                const std::function<void(const Snapshot&)>& use);

class StaleIndex : public Error {
public:
    explicit StaleIndex(std::string_view path) : Error{"{} keeps changing while it is searched; try again", path} {}
};

struct IndexChanges {
    std::size_t added = 0;
    std::size_t changed = 0;
    std::size_t removed = 0;
};

struct IndexStatus {
    IndexTotals totals;
    std::size_t segments = 0;
    std::uint64_t bytes = 0;
    IndexChanges changes;  // that an update made, or would make
    Strings problems;      // notes that were skipped or have broken frontmatter
};

enum class Rebuild { no, yes };

// Waits for the index's lock, and fails if the index cannot be written.
IndexStatus update_index(const Workspace& workspace, Rebuild rebuild, const Observer& observer);

// Writes nothing.
IndexStatus inspect_index(const Workspace& workspace);

}  // namespace reme
