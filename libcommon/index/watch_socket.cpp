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

// About what the walk that it saves takes in a very large workspace.
constexpr int patience_milliseconds = 100;
constexpr int request_milliseconds = 20;

// Calls `use` with a new socket and the address, which goes through a descriptor to stay short.
template <typename Use>
Descriptor with_address(const Workspace& workspace, std::string_view name, Use use) {
    const Descriptor folder{open(watch_folder(workspace).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (!folder) return Descriptor{};
    sockaddr_un address{.sun_family = AF_UNIX};
    fmt::format("{}/{}", path_of_descriptor(folder.get()), name).copy(address.sun_path, sizeof address.sun_path - 1);
    Descriptor end{socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)};
    if (!end || use(end.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) return Descriptor{};
    return end;
}

std::string receive(const Descriptor& end, std::size_t max_bytes, int milliseconds) {
    pollfd waiting{end.get(), POLLIN, 0};
    if (!end || poll(&waiting, 1, milliseconds) != 1) return {};
    std::string message(max_bytes, '\0');
    message.resize(static_cast<std::size_t>(std::max<ssize_t>(recv(end.get(), message.data(), max_bytes, 0), 0)));
    return message;
}

}  // namespace

std::string sync_request(const Workspace& workspace, Area area) {
    const Folders& folders = workspace.folders;
    return hash_id({std::to_string(index_format), area_name(area), workspace.root, folders.daily, folders.digest,
                    folders.resource, folders.session, folders.mem_session});
}

std::string watch_folder(const Workspace& workspace) { return workspace.file(workspace.folders.metadata + "/index"); }

std::string socket_file(const Workspace& workspace, std::string_view name) {
    return fmt::format("{}/{}", watch_folder(workspace), name);
}

bool sync_with_watcher(const Workspace& workspace, Area area) {
    return !ask_socket(workspace, watch_socket_name, sync_request(workspace, area), 1, patience_milliseconds).empty();
}

std::string ask_socket(const Workspace& workspace, std::string_view name, std::string_view request,
                       std::size_t max_bytes, int milliseconds) {
    const Descriptor end = with_address(workspace, name, connect);
    if (!end || send(end.get(), request.data(), request.size(), MSG_NOSIGNAL) < 0) return {};
    return receive(end, max_bytes, milliseconds);
}

Descriptor listen_at_socket(const Workspace& workspace, std::string_view name) {
    const auto file = socket_file(workspace, name);
    remove_file(file);
    Descriptor end = with_address(workspace, name, bind);
    if (!end || listen(end.get(), SOMAXCONN) != 0) throw_errno("listen at", file);
    return end;
}

void answer_at_socket(const Descriptor& listener, std::size_t max_bytes,
                      const std::function<std::string(std::string_view)>& answer) {
    const Descriptor caller{accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)};
    const auto request = receive(caller, max_bytes, request_milliseconds);
    if (const auto reply = request.empty() ? "" : answer(request); !reply.empty())
        send(caller.get(), reply.data(), reply.size(), MSG_NOSIGNAL);
}

}  // namespace reme
