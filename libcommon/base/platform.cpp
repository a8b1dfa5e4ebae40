#include "base/platform.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <memory>
#include <mutex>

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include "base/error.hpp"
#include "base/path.hpp"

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
            auto type = entry->d_type;
            if (struct stat status{};
                type == DT_UNKNOWN && fstatat(folder, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
                type = static_cast<unsigned char>(IFTODT(status.st_mode));
            if (type == DT_DIR || type == DT_REG) visit(entry->d_name, type == DT_DIR);
        }
    }
}

std::int64_t file_clock_nanoseconds() {
    timespec now{};
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return nanoseconds_of(now);
}

std::string own_program() { return resolve_path("/proc/self/exe"); }

std::string sibling_program(std::string_view name) { return fmt::format("{}/{}", parent_of(own_program()), name); }

std::string path_of_descriptor(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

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

void keep_heap_small() {
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 4);
#endif
}

void release_free_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

Descriptor open_stop_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {  // as under nohup
        std::signal(SIGHUP, SIG_DFL);
        sigaddset(&signals, SIGHUP);
    }
    Descriptor stop{signalfd(-1, &signals, SFD_CLOEXEC)};
    if (!stop || sigprocmask(SIG_BLOCK, &signals, nullptr) != 0) throw_errno("wait for", "signals");
    std::signal(SIGPIPE, SIG_IGN);
    return stop;
}

namespace {

// A server asks for the same amount again and again, and clearing a mapping costs less than a new one does.
struct SpareMapping {
    void* mapping = nullptr;
    std::size_t mapped_bytes = 0;
    char* data = nullptr;
};

std::mutex spares_mutex;
std::array<SpareMapping, 4> spares;
std::size_t spare_count = 0;

SpareMapping take_spare() {
    const std::lock_guard lock{spares_mutex};
    return spare_count == 0 ? SpareMapping{} : spares[--spare_count];
}

}  // namespace

ZeroedMemory::ZeroedMemory(std::size_t bytes) {
    if (const auto [mapping, mapped_bytes, data] = take_spare(); mapping != nullptr) {
        if (bytes < static_cast<std::size_t>(static_cast<char*>(mapping) + mapped_bytes - data)) {
            mapping_ = mapping;
            mapped_bytes_ = mapped_bytes;
            data_ = static_cast<char*>(std::memset(data, 0, bytes));
            return;
        }
        munmap(mapping, mapped_bytes);
    }
    constexpr std::size_t huge_page = 2 << 20;
    const bool large = bytes > huge_page / 8;
    const std::size_t used = large ? (bytes + huge_page - 1) / huge_page * huge_page : bytes + 1;
    mapped_bytes_ = used + (large ? huge_page : 0);
    mapping_ = mmap(nullptr, mapped_bytes_, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | (large ? 0 : MAP_POPULATE), -1, 0);
    if (mapping_ == MAP_FAILED) throw std::bad_alloc{};
    void* start = mapping_;
    // Only advice: where huge pages are off, ordinary ones are used.
    if (std::size_t room = mapped_bytes_; large) madvise(std::align(huge_page, used, start, room), used, MADV_HUGEPAGE);
    data_ = static_cast<char*>(start);
}

ZeroedMemory::~ZeroedMemory() {
    const std::lock_guard lock{spares_mutex};
    if (spare_count < spares.size())
        spares[spare_count++] = {mapping_, mapped_bytes_, data_};
    else
        munmap(mapping_, mapped_bytes_);
}

std::int64_t birth_time(const std::string& path) {
    struct statx status {};
    if (statx(AT_FDCWD, path.c_str(), 0, STATX_BTIME, &status) != 0 || (status.stx_mask & STATX_BTIME) == 0) return 0;
    return status.stx_btime.tv_sec * 1'000'000'000 + status.stx_btime.tv_nsec;
}

FolderWatch::FolderWatch() : events_{inotify_init1(IN_CLOEXEC | IN_NONBLOCK)} {
    if (!events_) throw_errno("watch", "folders");
}

void FolderWatch::add(const std::string& folder, std::string prefix) {
    constexpr auto changes =
        IN_CREATE | IN_DELETE | IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_MOVE | IN_ONLYDIR | IN_DONT_FOLLOW;
    const int watch = inotify_add_watch(events_.get(), folder.c_str(), changes);
    if (watch >= 0) prefixes_[watch] = std::move(prefix);
    if (watch < 0 && errno == ENOSPC)
        throw Error{"cannot watch {}: too many folders; raise fs.inotify.max_user_watches", folder};
}

void FolderWatch::read(const std::function<void(const Event&)>& visit) {
    alignas(inotify_event) char buffer[32768];
    for (ssize_t size = 0; (size = ::read(events_.get(), buffer, sizeof buffer)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const auto* event = reinterpret_cast<const inotify_event*>(buffer + at);
            at += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
            if ((event->mask & IN_Q_OVERFLOW) != 0) visit({.lost = true});
            if (const auto prefix = prefixes_.find(event->wd); prefix != prefixes_.end() && event->len > 0)
                visit({prefix->second + event->name, (event->mask & IN_ISDIR) != 0});
        }
    }
}

}  // namespace reme
