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

// Calls `use` with a new socket and the address.
template <typename Use>
Descriptor with_address(const Workspace& workspace, std::string_view name, Use use) {
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    const ShortPath folder{watch_folder(workspace), sizeof address.sun_path - name.size() - 2};
    fmt::format("{}/{}", folder.text(), name).copy(address.sun_path, sizeof address.sun_path - 1);
    Descriptor end = open_local_socket();
    if (!end || fcntl(end.get(), F_SETFL, O_NONBLOCK) != 0 ||
        use(end.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        return Descriptor{};
    return end;
}

// A message ends where its sender stops writing.
bool send_message(const Descriptor& end, std::string_view message) {
    return send(end.get(), message.data(), message.size(), MSG_NOSIGNAL | MSG_DONTWAIT) == std::ssize(message) &&
           shutdown(end.get(), SHUT_WR) == 0;
}

// Empty unless it comes whole and in time.
std::string receive(const Descriptor& end, std::size_t max_bytes, int milliseconds) {
    std::string message(max_bytes, '\0');
    for (std::size_t size = 0; size < max_bytes;) {
        pollfd waiting{end.get(), POLLIN, 0};
        const auto count =
            !end || poll(&waiting, 1, milliseconds) != 1 ? -1 : recv(end.get(), &message[size], max_bytes - size, 0);
        if (count <= 0) return message.substr(0, count == 0 ? size : 0);
        size += static_cast<std::size_t>(count);
    }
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
    if (!exists(socket_file(workspace, name))) return {};
    const Descriptor end = with_address(workspace, name, connect);
    if (!end || !send_message(end, request)) return {};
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
    const Descriptor caller{accept_connection(listener.get())};
    const auto request = receive(caller, max_bytes, request_milliseconds);
    if (const auto reply = request.empty() ? "" : answer(request); !reply.empty()) send_message(caller, reply);
}

}  // namespace reme
