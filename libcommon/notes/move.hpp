#pragma once
#include <map>
#include <string>

#include <optional>
#include "base/clock.hpp"
#include "notes/paths.hpp"

// These take paths that note_path gave. They look for links in the notes as they are now, whatever the index holds.

namespace reme {

// The number of links, by the note that has them.
using LinkCounts = std::map<std::string, std::size_t>;

struct MoveRequest {
    std::string from;
    std::string to;
    bool overwrite = false;
    bool retarget = true;  // the links to it, outside code
};

struct Moved {
    std::uint64_t bytes = 0;
    LinkCounts links;
    std::string commit;
};

// The move that was cut short, if the last one was.
std::optional<MoveRequest> unfinished_move(const Workspace& workspace);

// The copy is made first and the original goes last, so that no crash loses the file. Asking again finishes it.
Moved move_file(const Workspace& workspace, const Clock& clock, const MoveRequest& request);

// Rewrites the links to a file that has gone back to another path.
void follow_move(const Workspace& workspace, const Clock& clock, const std::string& from, const std::string& to);

struct Deleted {
    bool was_folder = false;
    Strings files;
    std::map<std::string, LinkCounts> broken_links;  // by target
    std::string commit;
};

// A folder with all that it holds. Refuses the workspace's own folders, and one with a repository inside.
Deleted delete_path(const Workspace& workspace, const Clock& clock, const std::string& path);

}  // namespace reme
