#include "index/refresh.hpp"

#include <mutex>

#include "index/analysis.hpp"
#include "index/changes.hpp"
#include "index/merge.hpp"
#include "index/store.hpp"
#include "index/watch_socket.hpp"

namespace reme {
namespace {

// A server's threads take turns at indexing many files, so that its memory does not grow with its clients. Whoever has
// the turn never waits for a store's lock.
std::mutex turn_to_index;
constexpr std::size_t many_files = 200;

Listing list_and_warn(const Workspace& workspace, Area area, const Observer& observer) {
    Listing listing = list_files(workspace, Scope{workspace, area});
    for (const auto& problem : listing.problems) observer.warn(problem);
    return listing;
}

// The caller holds the store's lock.
Snapshot save(const IndexStore& store, const Snapshot& old, const Difference& difference, const Workspace& workspace,
              const Observer& observer) {
    const auto keep = [&](const std::string& bytes) { return store.save_segment(bytes); };
    Snapshot snapshot = with_difference(old, difference, workspace, keep, observer);
    if (const auto due = take_parts_to_merge(snapshot.parts); !due.empty())
        snapshot.parts.push_back(keep(merge_parts(due)));
    store.publish(snapshot);
    return snapshot;
}

// Nothing if the index is busy, was just replaced, or cannot be written.
std::optional<Snapshot> try_to_save(const IndexStore& store, const Snapshot& old, const Difference& difference,
                                    const Workspace& workspace, const Observer& observer) {
    try {
        if (const auto lock = store.try_lock(); lock && store.unchanged())
            return save(store, old, difference, workspace, observer);
        return std::nullopt;
    } catch (const DamagedIndex&) {
        throw;
    } catch (const Error&) {
        return std::nullopt;
    }
}

// Nothing if it needs the turn, and another thread has it.
std::optional<Snapshot> try_snapshot(const Workspace& workspace, Area area, Freshness freshness, Rebuild rebuild,
                                     bool trusted, std::unique_lock<std::mutex>& turn, const Observer& observer) {
    const IndexStore store{workspace, area};
    Snapshot stored = store.load();
    if (rebuild == Rebuild::yes) stored = {};
    if (trusted && !stored.parts.empty()) return stored;

    const Listing listing = list_and_warn(workspace, area, observer);
    const Difference difference = compare(stored, listing);
    if (difference.empty()) return stored;
    if (difference.to_index.size() >= many_files && !turn.owns_lock() && !turn.try_lock()) return std::nullopt;
    if (freshness != Freshness::in_memory)
        if (auto saved = try_to_save(store, stored, difference, workspace, observer)) return std::move(*saved);
    const auto keep = [](std::string bytes) { return Part{Segment::from_memory(std::move(bytes)), {}, {}}; };
    return with_difference(std::move(stored), difference, workspace, keep, observer);
}

Snapshot current_snapshot(const Workspace& workspace, Area area, Freshness freshness, Rebuild rebuild,
                          const Observer& observer) {
    if (area != Area::notes && !Scope{workspace, area}.top()) return {};
    const bool trusted =
        freshness == Freshness::as_stored || (freshness == Freshness::refresh && sync_with_watcher(workspace, area));
    for (std::unique_lock turn{turn_to_index, std::defer_lock};; turn.lock())
        if (auto snapshot = try_snapshot(workspace, area, freshness, rebuild, trusted, turn, observer))
            return std::move(*snapshot);
}

Snapshot load_checked(const IndexStore& store) {
    Snapshot snapshot = store.load();
    try {
        for (const auto& part : snapshot.parts) part.segment->check();
    } catch (const DamagedIndex&) {
        return {};
    }
    return snapshot;
}

// A file that was only touched has not changed.
IndexChanges count_changes(const Snapshot& old, const Difference& difference, const Workspace& workspace) {
    IndexChanges changes{0, 0, difference.to_drop.size()};
    for (const auto& file : difference.to_index) {
        const auto id = old.find(file.path);
        changes.added += !id;
        changes.removed -= id.has_value();
        changes.changed += id && old.details(*id).content_hash != content_hash_of(workspace, std::string{file.path});
    }
    return changes;
}

IndexStatus status_of(const Snapshot& snapshot, const IndexChanges& changes) {
    IndexStatus status{snapshot.totals(), snapshot.parts.size(), 0, changes, {}};
    for (const auto& part : snapshot.parts) status.bytes += part.segment->size();
    return status;
}

}  // namespace

const Snapshot& Index::snapshot(Area area) {
    if (const auto known = snapshots_.find(area); known != snapshots_.end()) return known->second;
    return snapshots_[area] = current_snapshot(workspace_, area, freshness_, rebuild_, observer_);
}

Snapshot Index::combined(const std::vector<Area>& areas) {
    Snapshot all;
    for (const Area area : areas)
        for (const auto& part : snapshot(area).parts) all.parts.push_back(part);
    return all;
}

void with_index(const Workspace& workspace, Freshness freshness, const Observer& observer,
                const std::function<void(Index&)>& use) {
    constexpr int max_attempts = 20;
    Rebuild rebuild = Rebuild::no;
    for (int attempt = 1;; ++attempt) {
        try {
            Index index{workspace, freshness, rebuild, observer};
            use(index);
            return;
        } catch (const DamagedIndex&) {
            if (std::exchange(rebuild, Rebuild::yes) == Rebuild::yes) throw;
        } catch (const StaleIndex&) {
            if (attempt == max_attempts) throw;
            // A watcher does not see every kind of write, so the last tries look at the files.
            if (freshness != Freshness::in_memory) freshness = attempt == 1 ? Freshness::refresh : Freshness::in_memory;
        }
    }
}

IndexStatus update_index(const Workspace& workspace, Area area, Rebuild rebuild, const Observer& observer) {
    const IndexStore store{workspace, area};
    if (area != Area::notes && !Scope{workspace, area}.top() && store.load().parts.empty()) return {};
    const Lock lock = store.lock();
    const std::lock_guard turn{turn_to_index};
    const Snapshot old = rebuild == Rebuild::yes ? Snapshot{} : load_checked(store);
    const Listing listing = list_and_warn(workspace, area, observer);
    const Difference difference = compare(old, listing);
    const IndexChanges changes = count_changes(old, difference, workspace);
    if (difference.empty() && !old.parts.empty()) return status_of(old, changes);
    return status_of(save(store, old, difference, workspace, observer), changes);
}

void update_files(const Workspace& workspace, Area area, const std::optional<Strings>& paths,
                  const Observer& observer) {
    try {
        const IndexStore store{workspace, area};
        const auto lock = paths ? std::optional{store.lock()} : std::nullopt;
        if (const Snapshot old = store.load(); paths && !old.parts.empty()) {
            save(store, old, compare_files(old, *paths, stat_files(workspace, *paths)), workspace, observer);
            return;
        }
    } catch (const DamagedIndex&) {
        observer.progress("the index is damaged, and is built again");
    }
    update_index(workspace, area, Rebuild::no, observer);
}

IndexStatus inspect_index(const Workspace& workspace, Area area) {
    const Snapshot stored = load_checked(IndexStore{workspace, area});
    const Listing listing = list_files(workspace, Scope{workspace, area});
    IndexStatus status = status_of(stored, count_changes(stored, compare(stored, listing), workspace));
    status.problems = listing.problems;
    for (const NoteId id : stored.all_notes())
        if (auto problem = stored.details(id).problem; !problem.empty()) status.problems.push_back(std::move(problem));
    std::sort(status.problems.begin(), status.problems.end());
    return status;
}

}  // namespace reme
