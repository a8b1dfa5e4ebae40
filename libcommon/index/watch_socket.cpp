#include "index/watch_socket.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/hash.hpp"
#include "base/platform.hpp"
#include "index/format.hpp"

namespace reme {
namespace {

constexpr std::string_view socket_name = "watch.socket";

// About what the walk that it saves takes in a very large workspace.
constexpr int patience_milliseconds = 100;

// Calls `use` with a new socket and the watcher's address, which goes through a descriptor to stay short.
template <typename Use>
Descriptor with_address(const Workspace& workspace, Use use) {
    const Descriptor folder{open(watch_folder(workspace).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (!folder) return Descriptor{};
    sockaddr_un address{.sun_family = AF_UNIX};
    fmt::format("{}/{}", path_of_descriptor(folder.get()), socket_name)
        .copy(address.sun_path, sizeof address.sun_path - 1);
    Descriptor end{socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)};
    if (!end || use(end.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) return Descriptor{};
    return end;
}

}  // namespace

std::string sync_request(const Workspace& workspace, Area area) {
    const Folders& folders = workspace.folders;
    return hash_id({std::to_string(index_format), area_name(area), workspace.root, folders.daily, folders.digest,
                    folders.resource, folders.session, folders.mem_session});
}

std::string watch_folder(const Workspace& workspace) { return workspace.file(workspace.folders.metadata + "/index"); }

std::string watch_socket_file(const Workspace& workspace) {
    return fmt::format("{}/{}", watch_folder(workspace), socket_name);
}

bool sync_with_watcher(const Workspace& workspace, Area area) {
    const Descriptor end = with_address(workspace, connect);
    const auto request = sync_request(workspace, area);
    if (!end || send(end.get(), request.data(), request.size(), MSG_NOSIGNAL) < 0) return false;
    pollfd waiting{end.get(), POLLIN, 0};
    char answer = 0;
    return poll(&waiting, 1, patience_milliseconds) == 1 && read(end.get(), &answer, 1) == 1;
}

Descriptor listen_for_queries(const Workspace& workspace) {
    const auto file = watch_socket_file(workspace);
    remove_file(file);
    Descriptor end = with_address(workspace, bind);
    if (!end || listen(end.get(), SOMAXCONN) != 0) throw_errno("listen at", file);
    return end;
}

}  // namespace reme
