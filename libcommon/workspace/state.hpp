#pragma once
#include <string>
#include <string_view>

#include "base/lock.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// Throws unless this program can read what a .state/format file with this text stands for. `place` has the file.
void require_known_format(const std::string& text, const std::string& place);

// The bookkeeping under .state/. What lies in local/ belongs to this machine and is ignored by git.
class State {
public:
    // Refuses a format newer than this program's, and writes nothing.
    explicit State(const Workspace& workspace);

    // Makes the folders. Call it before writing any state.
    void prepare() const;

    std::string shared_file(std::string_view name) const;
    std::string local_file(std::string_view name) const;

    // A random name, made on first use, for files that each machine appends to by itself.
    std::string machine() const;

    // Locks are taken in this order: a run (dream, or a session's write-up), all dialogs, one, history, notes.
    Lock lock(std::string_view name) const;
    Lock share(std::string_view name) const;
    Lock lock_notes() const { return lock("notes"); }

private:
    const Workspace* workspace_;
};

}  // namespace reme
