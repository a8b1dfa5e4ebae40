#pragma once
#include <string>
#include <string_view>

#include "workspace/workspace.hpp"

namespace reme {

// The last is as markdown, but that a folder of the name comes before a note.
enum class Extension : std::uint8_t { as_given, markdown, unless_folder };

// The workspace path for what a caller gave. With Extension::markdown, one that names no file and has no extension
// gains ".md"; "v1.2" counts as having none. Throws for a path that leaves the workspace or reaches .git, .state or a
// .env; and for writing, one that is hidden, is under metadata/, or cannot be a file's name everywhere.
std::string note_path(const Workspace& workspace, std::string_view typed, Access access, Extension extension);

// As Workspace::file, but a symbolic link at the path's end is named itself, and not followed.
std::string unfollowed_file(const Workspace& workspace, const std::string& path);

// Whether it is, or lies above, a folder such as digest.
bool holds_own_folder(const Workspace& workspace, const std::string& path);

// The file or folder is not there.
class NotFound : public Error {
public:
    using Error::Error;
};

// Throws unless it is a file.
void require_file(const Workspace& workspace, const std::string& path);

}  // namespace reme
