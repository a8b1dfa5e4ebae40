#include "base/platform.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <map>

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include "base/error.hpp"
#include "base/path.hpp"
#include "base/platform/entries.hpp"

namespace reme {

void for_each_entry(int folder, const std::function<void(std::string_view name, bool is_folder)>& visit) {
    alignas(dirent64) char buffer[32768];
    for (;;) {
        const auto size = syscall(SYS_getdents64, folder, buffer, sizeof buffer);
        if (size < 0 && errno != ENOENT) throw_errno("list", "a folder");
        if (size <= 0) return;
        for (long at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(buffer + at);
            at += entry->d_reclen;
            visit_entry(folder, entry->d_name, entry->d_type, visit);
        }
    }
}

std::int64_t file_clock_nanoseconds() {
    timespec now{};
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return nanoseconds_of(now);
}

std::string own_program() { return resolve_path("/proc/self/exe"); }

ShortPath::ShortPath(const std::string& folder, std::size_t /*longest*/)
    : opened_{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)},
      path_{fmt::format("/proc/self/fd/{}", opened_.get())} {}

Pipe::Pipe() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throw_errno("make", "a pipe");
    reader = Descriptor{ends[0]};
    writer = Descriptor{ends[1]};
}

Descriptor open_local_socket() { return Descriptor{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)}; }

int accept_connection(int listener) { return accept4(listener, nullptr, nullptr, SOCK_CLOEXEC); }

int close_other_descriptors(posix_spawn_file_actions_t& actions) {
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    return 0;
}

// Such a file cannot be leased. The signal for a lease that someone breaks is changed to one that does no harm.
bool is_open_for_writing(const std::string& file) {
    const Descriptor opened{open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    return opened && fcntl(opened.get(), F_SETSIG, SIGURG) == 0 && fcntl(opened.get(), F_SETLEASE, F_RDLCK) != 0 &&
           errno == EAGAIN;
}

// As ss(8) does, it asks the kernel for the socket whose addresses mirror ours; see sock_diag(7).
std::optional<uid_t> user_at_other_end(int connection) {
    struct {
        nlmsghdr header;
        inet_diag_req_v2 body;
    } request{};
    inet_diag_sockid& wanted = request.body.id;
    const auto read_end = [&](auto ask, __be16& port, __be32* address) {
        union {
            sockaddr any;
            sockaddr_in v4;
            sockaddr_in6 v6;
        } end{};
        socklen_t size = sizeof end;
        if (ask(connection, &end.any, &size) != 0) return false;
        request.body.sdiag_family = static_cast<__u8>(end.any.sa_family);
        port = end.v4.sin_port;
        if (end.any.sa_family == AF_INET)
            std::memcpy(address, &end.v4.sin_addr, sizeof end.v4.sin_addr);
        else
            std::memcpy(address, &end.v6.sin6_addr, sizeof end.v6.sin6_addr);
        return true;
    };
    if (!read_end(getpeername, wanted.idiag_sport, wanted.idiag_src) ||
        !read_end(getsockname, wanted.idiag_dport, wanted.idiag_dst))
        return std::nullopt;
    wanted.idiag_cookie[0] = wanted.idiag_cookie[1] = INET_DIAG_NOCOOKIE;
    request.header = {.nlmsg_len = sizeof request, .nlmsg_type = SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST};
    request.body.sdiag_protocol = IPPROTO_TCP;

    struct {
        nlmsghdr header;
        inet_diag_msg body;
    } reply{};
    const Descriptor kernel{socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG)};
    if (send(kernel.get(), &request, sizeof request, 0) < 0 ||
        recv(kernel.get(), &reply, sizeof reply, 0) != sizeof reply || reply.header.nlmsg_type != SOCK_DIAG_BY_FAMILY)
        return std::nullopt;
    // A closed socket has no inode and is reported as root's. With no exact match, one that listens is reported.
    if (reply.body.idiag_inode == 0 || reply.body.id.idiag_dport != wanted.idiag_dport) return std::nullopt;
    return reply.body.idiag_uid;
}

std::uint64_t resident_bytes() {
    const auto figures = read_file_if_any("/proc/self/statm").value_or("");
    const auto fields = split(figures, ' ');
    return static_cast<std::uint64_t>((fields.size() > 1 ? parse_integer(fields[1]).value_or(0) : 0) *
                                      sysconf(_SC_PAGESIZE));
}

std::int64_t birth_time(const std::string& path) {
    struct statx status {};
    if (statx(AT_FDCWD, path.c_str(), 0, STATX_BTIME, &status) != 0 || (status.stx_mask & STATX_BTIME) == 0) return 0;
    return status.stx_btime.tv_sec * 1'000'000'000 + status.stx_btime.tv_nsec;
}

struct FolderWatch::State {
    Descriptor events{inotify_init1(IN_CLOEXEC | IN_NONBLOCK)};
    std::map<int, std::string> prefixes;
};

FolderWatch::FolderWatch() : state_{std::make_unique<State>()} {
    if (!state_->events) throw_errno("watch", "folders");
}

FolderWatch::~FolderWatch() = default;

int FolderWatch::descriptor() const { return state_->events.get(); }

bool FolderWatch::is_due() const { return false; }

void FolderWatch::forget_all() { state_->prefixes.clear(); }

void FolderWatch::add(const std::string& folder, std::string prefix) {
    constexpr auto changes =
        IN_CREATE | IN_DELETE | IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_MOVE | IN_ONLYDIR | IN_DONT_FOLLOW;
    const int watch = inotify_add_watch(descriptor(), folder.c_str(), changes);
    if (watch >= 0) state_->prefixes[watch] = std::move(prefix);
    if (watch < 0 && errno == ENOSPC)
        throw Error{"cannot watch {}: too many folders; raise fs.inotify.max_user_watches", folder};
}

void FolderWatch::read(const std::function<void(const Event&)>& visit) {
    alignas(inotify_event) char buffer[32768];
    for (ssize_t size = 0; (size = ::read(descriptor(), buffer, sizeof buffer)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const auto* event = reinterpret_cast<const inotify_event*>(buffer + at);
            at += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
            if ((event->mask & IN_Q_OVERFLOW) != 0) visit({.lost = true});
            if (const auto prefix = state_->prefixes.find(event->wd);
                prefix != state_->prefixes.end() && event->len > 0)
                visit({prefix->second + event->name, (event->mask & IN_ISDIR) != 0});
        }
    }
}

}  // namespace reme
