#pragma once
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/file_stamp.hpp"
#include "index/scope.hpp"

namespace reme {

// The files in scope, in no order.
struct Listing {
    std::vector<FileStamp> files;
    std::uint64_t stamp_sum = 0;
    Strings problems;  // folders that could not be read
    std::vector<std::vector<char>> path_storage;
};

// Walks the workspace on all cores. Symbolic links are not followed.
Listing list_files(const Workspace& workspace, const Scope& scope);

// Just these files, or those of them that exist. The listing points into the paths.
Listing stat_files(const Workspace& workspace, const Strings& paths);

// Visits the path of each folder in scope, before reading it.
void for_each_folder(const Workspace& workspace, const Scope& scope,
                     const std::function<void(const std::string&)>& visit);

// The paths of the symbolic links in the folders in scope, whatever they lead to.
Strings symbolic_links_in(const Workspace& workspace, const Scope& scope);

// The files of the vault that .remeignore does not name, of any kind, sorted.
Strings vault_files(const Workspace& workspace);

// Those that are Markdown.
Strings vault_notes(const Workspace& workspace);

}  // namespace reme
