#pragma once
#include <optional>
#include <string>

#include "base/lock.hpp"
#include "index/scope.hpp"
#include "index/snapshot.hpp"

namespace reme {

// The index's files: segments, and a manifest that names them and is swapped by rename. Readers take no lock. Nothing
// is synced, since checksums expose what a crash left unwritten.
class IndexStore {
public:
    IndexStore(const Workspace& workspace, Area area);

    // An empty snapshot if there is no index, or it is damaged or of another format.
    Snapshot load() const;

    // Whether the manifest is still the one that load() read last.
    bool unchanged() const;

    // A writer holds the lock. Both throw if the folder cannot be written.
    Lock lock() const;
    std::optional<Lock> try_lock() const;

    Part save_segment(std::string_view bytes) const;

    // Makes the snapshot the current one, and removes the files that it does not use.
    void publish(const Snapshot& snapshot) const;

private:
    std::string read_manifest() const;

    std::string folder_;
    std::uint64_t layout_;  // stands for the format and the folders' names, which analysis depends on
    mutable std::string manifest_;
};

}  // namespace reme
