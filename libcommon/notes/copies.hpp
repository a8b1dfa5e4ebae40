#pragma once
#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "workspace/workspace.hpp"

namespace reme {

constexpr int days_to_keep_copies = 30;

// The files that one change replaced or deleted, as they were, where git holds none. They stay on this machine.
struct Copy {
    std::string folder;  // a path in the workspace, under which each file has its own path
    std::string verb;    // such as Write
    Strings paths;
    Instant time;
    std::string last_commit;  // at that time
    bool is_spent = false;    // it was put back, or was itself made by putting one back
};

// Oldest first.
std::vector<Copy> list_copies(const Workspace& workspace);

// Copies `copy.paths`, and drops the copies that are past their time. The caller holds the lock for notes.
void make_copy(const Workspace& workspace, Copy copy);

void mark_spent(const Workspace& workspace, Copy copy);

}  // namespace reme
