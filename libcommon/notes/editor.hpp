#pragma once
#include <set>
#include <string>

#include "history/history.hpp"
#include "notes/copies.hpp"

namespace reme {

// One change to the workspace's files by a person or a job. It holds the locks while it lives. What it does under
// digest/ becomes a commit, and the indexes of the days that it touches are made again.
class Editor {
public:
    Editor(const Workspace& workspace, const Clock& clock);

    const Workspace& workspace() const { return workspace_; }

    // Throws if these could not be committed. The methods below do it too, but a change of several files asks first.
    void prepare(const Strings& paths);

    // Takes up a change of these files that was cut short.
    void resume(const Strings& paths);

    // Copies those that exist and that git will not hold, so that they can be put back. Returns whether there are any.
    bool keep(Strings paths, Copy about);

    // An existing file keeps its encoding and line endings.
    void write(const std::string& path, std::string_view text);

    // Exactly these, whatever the file had.
    void write_bytes(const std::string& path, std::string_view bytes);

    void copy(const std::string& from, const std::string& to);
    void remove(const std::string& path);

    // Returns the commit, if there is one.
    std::string finish(const std::string& message);

private:
    Strings digest_paths_among(const Strings& paths);

    const Workspace& workspace_;
    const Clock& clock_;
    History history_;
    Lock lock_;
    Strings to_commit_;
    std::set<Date> days_;
};

}  // namespace reme
