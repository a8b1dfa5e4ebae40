#include "base/platform.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <mutex>
#include <thread>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/error.hpp"
#include "base/path.hpp"

namespace reme {

std::string sibling_program(std::string_view name) { return fmt::format("{}/{}", parent_of(own_program()), name); }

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
    // Never destroyed: the thread outlives main.
    static const Pipe* const signalled = [] {
        sigset_t signals;
        sigemptyset(&signals);
        sigaddset(&signals, SIGINT);
        sigaddset(&signals, SIGTERM);
        if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {  // as under nohup
            std::signal(SIGHUP, SIG_DFL);
            sigaddset(&signals, SIGHUP);
        }
        pthread_sigmask(SIG_BLOCK, &signals, nullptr);
        std::signal(SIGPIPE, SIG_IGN);
        auto* pipe = new Pipe;
        std::thread{[signals, pipe] {
            for (int number = 0; sigwait(&signals, &number) != 0 || write(pipe->writer.get(), "s", 1) != 1;) {
            }
        }}.detach();
        return pipe;
    }();
    Descriptor stop{fcntl(signalled->reader.get(), F_DUPFD_CLOEXEC, 0)};
    if (!stop) throw_errno("wait for", "signals");
    return stop;
}

namespace {

// A server asks for the same amount again and again, and clearing a mapping costs less than a new one does.
struct SpareMapping {
    void* mapping = nullptr;
    std::size_t mapped_bytes = 0;
    char* data = nullptr;
};

#ifdef MAP_POPULATE
constexpr int mapped_at_once = MAP_POPULATE;
#else
constexpr int mapped_at_once = 0;
#endif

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
                    MAP_PRIVATE | MAP_ANONYMOUS | (large ? 0 : mapped_at_once), -1, 0);
    if (mapping_ == MAP_FAILED) throw std::bad_alloc{};
    void* start = mapping_;
#ifdef MADV_HUGEPAGE
    // Only advice: where huge pages are off, ordinary ones are used.
    if (std::size_t room = mapped_bytes_; large) madvise(std::align(huge_page, used, start, room), used, MADV_HUGEPAGE);
#endif
    data_ = static_cast<char*>(start);
}

ZeroedMemory::~ZeroedMemory() {
    const std::lock_guard lock{spares_mutex};
    if (spare_count < spares.size())
        spares[spare_count++] = {mapping_, mapped_bytes_, data_};
    else
        munmap(mapping_, mapped_bytes_);
}

}  // namespace reme
