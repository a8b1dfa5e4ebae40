#include "server/workers.hpp"

#include <thread>

namespace reme {

void Workers::start(std::function<void()> work) {
    const std::lock_guard lock{mutex_};
    std::thread{[this, work = std::move(work)]() mutable {
        work();
        work = nullptr;
        const std::lock_guard ending{mutex_};
        --running_;
        ended_.notify_all();
    }}.detach();
    ++running_;
}

std::size_t Workers::count() {
    const std::lock_guard lock{mutex_};
    return running_;
}

void Workers::wait_for_fewer_than(std::size_t limit) {
    std::unique_lock lock{mutex_};
    ended_.wait(lock, [&] { return running_ < limit; });
}

}  // namespace reme
