#pragma once
#include <optional>
#include <string>

#include "base/files.hpp"
#include "index/scope.hpp"

// How a query asks `reme-index watch` whether the stored index has every write that has finished: it sends what it
// takes the area to be, and the watcher answers with one byte once that is so.

namespace reme {

// Differs between programs whose configurations give the area other files.
std::string sync_request(const Workspace& workspace, Area area);

// False if there is no watcher, or it does not answer at once.
bool sync_with_watcher(const Workspace& workspace, Area area);

std::string watch_folder(const Workspace& workspace);
std::string watch_socket_file(const Workspace& workspace);

// Takes the place of any socket that an earlier watcher left.
Descriptor listen_for_queries(const Workspace& workspace);

}  // namespace reme
