#include "base/platform.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <netdb.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <sys/auxv.h>
#endif

#include <chrono>
#include <climits>
#include <map>

#include "base/error.hpp"
#include "base/file_stamp.hpp"
#include "base/path.hpp"
#include "base/platform/entries.hpp"
#include "base/process.hpp"

namespace reme {
namespace {

int closed_on_exec(int descriptor) {
    if (descriptor >= 0) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return descriptor;
}

// As lsof spells it; empty if the connection is closed.
std::string end_of(int connection, int (*ask)(int, sockaddr*, socklen_t*)) {
    sockaddr_storage address{};
    auto* any = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    char host[NI_MAXHOST];
    char port[NI_MAXSERV];
    if (ask(connection, any, &size) != 0 ||
        getnameinfo(any, size, host, sizeof host, port, sizeof port, NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return {};
    const auto name = replace_all(host, "::ffff:", "");
    return contains(name, ":") ? fmt::format("[{}]:{}", name, port) : fmt::format("{}:{}", name, port);
}

// What tells that an entry has changed. A file that was written just now could be again within the same tick.
struct EntryStamp {
    bool is_folder = false;
    std::uint64_t facts = 0;
    bool is_fresh = false;
};
using EntryStamps = std::map<std::string, EntryStamp>;

EntryStamps stamps_in(const std::string& folder) {
    EntryStamps stamps;
    const std::int64_t now = file_clock_nanoseconds();
    const Descriptor opened{open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW)};
    if (!opened) return stamps;
    for_each_entry(opened.get(), [&](std::string_view entry, bool is_folder) {
        const std::string name{entry};
        struct stat status {};
        if (name == "." || name == ".." || fstatat(opened.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0)
            return;
        const FileStamp stamp = is_folder ? FileStamp{{}, status.st_ino} : stamp_of(name, status, now);
        stamps[name] = {is_folder, stamp.stamp, stamp.racy};
    });
    return stamps;
}

}  // namespace

void for_each_entry(int folder, const std::function<void(std::string_view name, bool is_folder)>& visit) {
    const std::unique_ptr<DIR, int (*)(DIR*)> listing{fdopendir(fcntl(folder, F_DUPFD_CLOEXEC, 0)), closedir};
    if (!listing) throw_errno("list", "a folder");
    while (const dirent* entry = readdir(listing.get())) visit_entry(folder, entry->d_name, entry->d_type, visit);
}

// The clock that stamps files may lag by a tick.
std::int64_t file_clock_nanoseconds() {
    constexpr std::int64_t longest_tick = 10'000'000;
    timespec now{};
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds_of(now) - longest_tick;
}

std::string own_program() {
#ifdef __APPLE__
    char started_as[PATH_MAX];
    std::uint32_t size = sizeof started_as;
    if (_NSGetExecutablePath(started_as, &size) != 0) throw Error{"the path of this program is too long"};
#else
    const auto* started_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));  // NOLINT(performance-no-int-to-ptr)
#endif
    static const auto program = resolve_path(started_as);
    return program;
}

ShortPath::ShortPath(const std::string& folder, std::size_t longest) : path_{folder} {
    if (path_.size() <= longest) return;
    path_ = links_.emplace().path() + "/d";
    if (symlink(folder.c_str(), path_.c_str()) != 0) throw_errno("make", path_);
}

Pipe::Pipe() {
    int ends[2];
    if (pipe(ends) != 0) throw_errno("make", "a pipe");
    reader = Descriptor{closed_on_exec(ends[0])};
    writer = Descriptor{closed_on_exec(ends[1])};
}

Descriptor open_local_socket() { return Descriptor{closed_on_exec(socket(AF_UNIX, SOCK_STREAM, 0))}; }

int accept_connection(int listener) { return closed_on_exec(accept(listener, nullptr, nullptr)); }

int close_other_descriptors([[maybe_unused]] posix_spawn_file_actions_t& actions) {
#ifdef POSIX_SPAWN_CLOEXEC_DEFAULT
    return POSIX_SPAWN_CLOEXEC_DEFAULT;
#else
    for (const auto& name : list_folder("/dev/fd"))
        if (const auto number = parse_integer(name); number > STDERR_FILENO)
            posix_spawn_file_actions_addclose(&actions, static_cast<int>(*number));
    return 0;
#endif
}

bool is_open_for_writing(const std::string& /*file*/) { return false; }

// lsof gives a line for each process's user, and then one for each of its connections.
std::optional<uid_t> user_at_other_end(int connection) {
    const auto theirs = end_of(connection, getpeername);
    if (theirs.empty() || !can_run("lsof")) return std::nullopt;
    const auto wanted = fmt::format("n{}->{}", theirs, end_of(connection, getsockname));
    const auto listing =
        run_process({"lsof", "-nP", "-Fun", "-iTCP" + theirs.substr(theirs.rfind(':'))}, {}, 10).output;
    std::optional<std::int64_t> user;
    for (const auto line : split_lines(listing)) {
        if (line.starts_with('u')) user = parse_integer(line.substr(1));
        if (line == wanted && user) return static_cast<uid_t>(*user);
    }
    return std::nullopt;
}

std::uint64_t resident_bytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return static_cast<std::uint64_t>(usage.ru_maxrss);
#else
    return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
#endif
}

std::int64_t birth_time([[maybe_unused]] const std::string& path) {
#ifdef __APPLE__
    if (struct stat status{}; stat(path.c_str(), &status) == 0) return nanoseconds_of(status.st_birthtimespec);
#endif
    return 0;
}

// It compares each folder with how it was.
struct FolderWatch::State {
    struct Folder {
        std::string prefix;
        EntryStamps stamps;
    };

    std::map<std::string, Folder> folders;
    std::chrono::steady_clock::time_point due;
};

FolderWatch::FolderWatch() : state_{std::make_unique<State>()} {}

FolderWatch::~FolderWatch() = default;

int FolderWatch::descriptor() const { return -1; }  // NOLINT(readability-convert-member-functions-to-static)

bool FolderWatch::is_due() const { return std::chrono::steady_clock::now() >= state_->due; }

void FolderWatch::forget_all() { state_->folders.clear(); }

void FolderWatch::add(const std::string& folder, std::string prefix) {
    state_->folders[folder] = {std::move(prefix), stamps_in(folder)};
}

void FolderWatch::read(const std::function<void(const Event&)>& visit) {
    constexpr int rest_to_work = 50;
    const auto started = std::chrono::steady_clock::now();
    for (auto& [path, folder] : state_->folders) {
        EntryStamps before = std::exchange(folder.stamps, stamps_in(path));
        for (const auto& [name, stamp] : folder.stamps) {
            const auto old = before.extract(name);
            if (!old || old.mapped().is_fresh || old.mapped().facts != stamp.facts)
                visit({folder.prefix + name, stamp.is_folder});
        }
        for (const auto& [name, stamp] : before) visit({folder.prefix + name, stamp.is_folder});
    }
    state_->due = started + rest_to_work * (std::chrono::steady_clock::now() - started);
}

}  // namespace reme
