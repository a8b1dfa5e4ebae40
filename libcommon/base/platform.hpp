#pragma once
#include <cstdint>
#include <ctime>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <spawn.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <optional>
#include "base/files.hpp"

// What differs between systems. platform/linux.cpp uses the calls that only Linux has, and platform/portable.cpp does
// without them.

namespace reme {

// Visits the folders and regular files in an open folder, "." and ".." included.
void for_each_entry(int folder, const std::function<void(std::string_view name, bool is_folder)>& visit);

inline std::int64_t nanoseconds_of(const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000) + time.tv_nsec;
}

inline FileTimes times_of(const struct stat& status) {
#ifdef __APPLE__
    return {nanoseconds_of(status.st_mtimespec), nanoseconds_of(status.st_ctimespec)};
#else
    return {nanoseconds_of(status.st_mtim), nanoseconds_of(status.st_ctim)};
#endif
}

// The clock that stamps files, which moves in ticks of some milliseconds. No later write gets an earlier time.
std::int64_t file_clock_nanoseconds();

// The file that this process runs.
std::string own_program();

// The file of that name in the same folder.
std::string sibling_program(std::string_view name);

// Another path to a folder while this lives, for the address of a socket, which holds only about 100 bytes.
class ShortPath {
public:
    ShortPath(const std::string& folder, std::size_t longest);
    const std::string& text() const { return path_; }

private:
    Descriptor opened_;
    std::optional<TemporaryFolder> links_;
    std::string path_;
};

// A program that is started inherits none of these three.
struct Pipe {
    Pipe();

    Descriptor reader;
    Descriptor writer;
};
Descriptor open_local_socket();
int accept_connection(int listener);

// Keeps all but the standard streams from a child. Returns flags that posix_spawn needs for that.
int close_other_descriptors(posix_spawn_file_actions_t& actions);

// Whether some process has the file open for writing. False where that cannot be told, as of another user's file.
bool is_open_for_writing(const std::string& file);

// Who holds the other end of a TCP connection. Nothing if that end is not on this machine, or is closed.
std::optional<uid_t> user_at_other_end(int connection);

// Where the present figure is not known, the highest so far.
std::uint64_t resident_bytes();

// For a process that lives long and has many threads.
void keep_heap_small();
void release_free_memory();

// Readable once SIGINT, SIGTERM or SIGHUP has come. They no longer end the process, and neither does a broken pipe.
Descriptor open_stop_signals();

// Zeros, in huge pages or mapped in one go: a fault for each page would cost a query more than its arithmetic does.
class ZeroedMemory {
public:
    explicit ZeroedMemory(std::size_t bytes);
    ZeroedMemory(const ZeroedMemory&) = delete;
    ZeroedMemory& operator=(const ZeroedMemory&) = delete;
    ~ZeroedMemory();

    char* data() const { return data_; }

private:
    void* mapping_ = nullptr;
    std::size_t mapped_bytes_ = 0;
    char* data_ = nullptr;
};

// When the file was made, in nanoseconds. 0 if it is absent, or its file system does not say.
std::int64_t birth_time(const std::string& path);

// Tells of changes in folders, each watched without those below it.
class FolderWatch {
public:
    struct Event {
        std::string path;  // the folder's prefix and the entry's name
        bool is_folder = false;
        bool lost = false;  // there were too many to keep
    };

    FolderWatch();
    ~FolderWatch();

    // Readable when there are events. Where the system does not tell of them, it is -1, and is_due says when to look.
    int descriptor() const;
    bool is_due() const;

    // Does nothing if the folder is absent.
    void add(const std::string& folder, std::string prefix);

    // Events from a folder are then ignored until it is added again.
    void forget_all();

    // Does not wait.
    void read(const std::function<void(const Event&)>& visit);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace reme
