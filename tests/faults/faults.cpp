// Preloaded into a tool, this counts each call that changes a file, and at the Nth kills the process or fills the disk.
//
//   FAULT_AT=N          from 1; with none, it only counts
//   FAULT=kill|full     a write is done by half first; a full disk stays full
//   FAULT=stop          it stops itself there, and goes on unharmed at SIGCONT
//   FAULT_COUNT=FILE    where the count is written at exit

#include <dlfcn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

long fault_at = 0;
bool kills = false;
bool stops = false;
const char* count_file = nullptr;
std::atomic<long> calls = 0;

[[gnu::constructor]] void start() {
    const char* at = std::getenv("FAULT_AT");
    const char* fault = std::getenv("FAULT");
    fault_at = at != nullptr ? std::strtol(at, nullptr, 10) : 0;
    kills = fault != nullptr && std::string_view{fault} == "kill";
    stops = fault != nullptr && std::string_view{fault} == "stop";
    count_file = std::getenv("FAULT_COUNT");
    unsetenv("LD_PRELOAD");  // children run undisturbed
}

[[gnu::destructor]] void finish() {
    if (std::FILE* file = count_file != nullptr ? std::fopen(count_file, "w") : nullptr) {
        std::fprintf(file, "%ld\n", calls.load());
        std::fclose(file);
    }
}

template <typename Function>
Function* real(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

bool is_struck() {
    const long call = ++calls;
    if (stops && call == fault_at) std::raise(SIGSTOP);
    return !stops && call >= fault_at && fault_at > 0;
}

int fail() {
    if (kills) std::raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

bool is_file(int descriptor) {
    struct stat status {};
    return descriptor > STDERR_FILENO && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

ssize_t write(int descriptor, const void* bytes, size_t size) {
    auto* const next = real<ssize_t(int, const void*, size_t)>("write");
    if (!is_file(descriptor) || !is_struck()) return next(descriptor, bytes, size);
    if (calls == fault_at) next(descriptor, bytes, size / 2);
    return fail();
}

int rename(const char* from, const char* to) noexcept {
    return is_struck() ? fail() : real<int(const char*, const char*)>("rename")(from, to);
}

int link(const char* from, const char* to) noexcept {
    return is_struck() ? fail() : real<int(const char*, const char*)>("link")(from, to);
}

// Removing needs no room.
int unlink(const char* path) noexcept {
    return access(path, F_OK) == 0 && is_struck() && kills ? fail() : real<int(const char*)>("unlink")(path);
}

// Whether a write would survive a power cut is not what is tested, and waiting for the disk is slow.
int fsync(int /*descriptor*/) { return 0; }
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
