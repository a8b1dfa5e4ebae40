#pragma once
#include "history/history.hpp"

namespace reme {

// What travels only if the user says so.
struct Sharing {
    bool dialogs = false;
    bool resources = false;
};

// Commits what is to travel besides the digest, and returns how many files that changed. One that holds a secret or is
// very large stays here, with a warning. `fetched` came ahead of their commit. The caller holds the lock for notes.
std::size_t gather(const Workspace& workspace, History& history, Sharing sharing, const Strings& fetched,
                   const Warn& warn);

}  // namespace reme
