#pragma once
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "notes/paths.hpp"

namespace reme {

struct FileFacts {
    bool is_folder = false;
    std::uint64_t bytes = 0;
    std::string modified;  // local time to the microsecond, with no offset
    std::string changed;
};

// Throws NotFound.
FileFacts describe_file(const Workspace& workspace, const Clock& clock, const std::string& path);

// By the name's extension; empty if it is not known.
std::string_view media_type_of(std::string_view path);

struct FolderEntries {
    Strings folders;
    Strings files;
};

// The paths directly in a folder, sorted. Hidden ones, symbolic links and the index are left out.
FolderEntries entries_of(const Workspace& workspace, const std::string& folder);

struct ListRequest {
    std::string folder;
    bool recursive = false;
    Strings extensions;  // with or without the dot, or several joined by commas
    bool newest_first = false;
};

// Files alone, as entries_of finds them.
Strings list_notes(const Workspace& workspace, const ListRequest& request);

}  // namespace reme
