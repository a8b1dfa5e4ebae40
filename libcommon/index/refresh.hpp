#pragma once
#include <functional>
#include <map>
#include <optional>

#include "base/observer.hpp"
#include "index/scope.hpp"
#include "index/snapshot.hpp"

namespace reme {

enum class Freshness {
    refresh,    // index what changed, and save that if the index is free and writable
    in_memory,  // the same, but write nothing
    as_stored,  // trust the index; only a missing one is built
};

enum class Rebuild { no, yes };

// Gives each area's snapshot when it is first asked for, and never waits for a lock.
class Index {
public:
    Index(const Workspace& workspace, Freshness freshness, Rebuild rebuild, const Observer& observer)
        : workspace_{workspace}, freshness_{freshness}, rebuild_{rebuild}, observer_{observer} {}

    const Snapshot& snapshot(Area area = Area::notes);

    // Several areas as one. The notes of the first keep their ids.
    Snapshot combined(const std::vector<Area>& areas);

private:
    const Workspace& workspace_;
    Freshness freshness_;
    Rebuild rebuild_;
    const Observer& observer_;
    std::map<Area, Snapshot> snapshots_;
};

// Calls `use` with the index. If that turns out to be damaged, or `use` finds a note changed under it and throws
// StaleIndex, it is called again with a better one.
void with_index(const Workspace& workspace, Freshness freshness, const Observer& observer,
                const std::function<void(Index&)>& use);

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

// Waits for the index's lock, and fails if the index cannot be written.
IndexStatus update_index(const Workspace& workspace, Area area, Rebuild rebuild, const Observer& observer);

// The same for a watcher, which knows the files that may have changed, or with none that any may have.
void update_files(const Workspace& workspace, Area area, const std::optional<Strings>& paths, const Observer& observer);

// Writes nothing.
IndexStatus inspect_index(const Workspace& workspace, Area area);

}  // namespace reme
