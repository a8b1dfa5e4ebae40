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

constexpr std::string_view watch_socket_name = "watch.socket";

// Which holds the sockets.
std::string watch_folder(const Workspace& workspace);
std::string socket_file(const Workspace& workspace, std::string_view name);

// Sends one message, and gives the answer. Empty if nobody listens, or none comes in time.
std::string ask_socket(const Workspace& workspace, std::string_view name, std::string_view request,
                       std::size_t max_bytes, int milliseconds);

// Takes the place of any socket that an earlier process left.
Descriptor listen_at_socket(const Workspace& workspace, std::string_view name);

// Takes one caller's message, and sends it the answer unless that is empty.
void answer_at_socket(const Descriptor& listener, std::size_t max_bytes,
                      const std::function<std::string(std::string_view)>& answer);

}  // namespace reme
