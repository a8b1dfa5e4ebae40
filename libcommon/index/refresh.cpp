#include "index/refresh.hpp"

#include "index/analysis.hpp"
#include "index/changes.hpp"
#include "index/merge.hpp"
#include "index/store.hpp"

namespace reme {
namespace {

Listing list_and_warn(const Workspace& workspace, const Observer& observer) {
    Listing listing = list_files(workspace, Scope{workspace});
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

Snapshot current_snapshot(const Workspace& workspace, Freshness freshness, Rebuild rebuild, const Observer& observer) {
    const IndexStore store{workspace};
    Snapshot stored = store.load();
    if (rebuild == Rebuild::yes) stored = {};
    if (freshness == Freshness::as_stored && !stored.parts.empty()) return stored;

    const Listing listing = list_and_warn(workspace, observer);
    const Difference difference = compare(stored, listing);
    if (difference.empty()) return stored;
    if (freshness != Freshness::in_memory)
        if (auto saved = try_to_save(store, stored, difference, workspace, observer)) return std::move(*saved);
    const auto keep = [](std::string bytes) { return Part{Segment::from_memory(std::move(bytes)), {}, {}}; };
    return with_difference(std::move(stored), difference, workspace, keep, observer);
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

void with_index(const Workspace& workspace, Freshness freshness, const Observer& observer,
                const std::function<void(const Snapshot&)>& use) {
    constexpr int max_attempts = 20;
    Rebuild rebuild = Rebuild::no;
    for (int attempt = 1;; ++attempt) {
        try {
            use(current_snapshot(workspace, freshness, rebuild, observer));
            return;
        } catch (const DamagedIndex&) {
            if (std::exchange(rebuild, Rebuild::yes) == Rebuild::yes) throw;
        } catch (const StaleIndex&) {
            if (attempt == max_attempts) throw;
            if (freshness == Freshness::as_stored) freshness = Freshness::refresh;
        }
    }
}

IndexStatus update_index(const Workspace& workspace, Rebuild rebuild, const Observer& observer) {
    const IndexStore store{workspace};
    const Lock lock = store.lock();
    const Snapshot old = rebuild == Rebuild::yes ? Snapshot{} : load_checked(store);
    const Listing listing = list_and_warn(workspace, observer);
    const Difference difference = compare(old, listing);
    const IndexChanges changes = count_changes(old, difference, workspace);
    if (difference.empty() && !old.parts.empty()) return status_of(old, changes);
    return status_of(save(store, old, difference, workspace, observer), changes);
}

IndexStatus inspect_index(const Workspace& workspace) {
    const Snapshot stored = load_checked(IndexStore{workspace});
    const Listing listing = list_files(workspace, Scope{workspace});
    IndexStatus status = status_of(stored, count_changes(stored, compare(stored, listing), workspace));
    status.problems = listing.problems;
    for (const NoteId id : stored.all_notes())
        if (auto problem = stored.details(id).problem; !problem.empty()) status.problems.push_back(std::move(problem));
    std::sort(status.problems.begin(), status.problems.end());
    return status;
}

}  // namespace reme
