#include "base/stop.hpp"

#include <poll.h>
#include <unistd.h>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include "base/platform.hpp"

namespace reme {
namespace {

std::atomic<bool> stopping = false;
thread_local const Cancellation* own_cancellation = nullptr;

struct Sleepers {
    std::mutex mutex;
    std::condition_variable woken;
};

// Never destroyed: the thread that waits for a signal outlives main.
Sleepers& sleepers() {
    static auto* const all = new Sleepers;
    return *all;
}

}  // namespace

void request_stop() {
    const std::lock_guard lock{sleepers().mutex};
    stopping = true;
    sleepers().woken.notify_all();
}

bool stop_requested() { return stopping || (own_cancellation != nullptr && own_cancellation->is_cancelled()); }

void Cancellation::run(const std::function<void()>& work) const {
    const auto leave = [](const Cancellation*) { own_cancellation = nullptr; };
    const std::unique_ptr<const Cancellation, decltype(leave)> scope{own_cancellation = this, leave};
    work();
}

void Cancellation::cancel() {
    const std::lock_guard lock{sleepers().mutex};
    cancelled_ = true;
    sleepers().woken.notify_all();
}

bool pause_for(double seconds) {
    std::unique_lock lock{sleepers().mutex};
    return !sleepers().woken.wait_for(lock, std::chrono::duration<double>{seconds}, stop_requested);
}

void stop_at_signal() {
    static constexpr auto grace = std::chrono::seconds{10};
    std::thread{[signals = open_stop_signals()] {
        for (pollfd source{signals.get(), POLLIN, 0}; poll(&source, 1, -1) != 1;) {
        }
        request_stop();
        std::this_thread::sleep_for(grace);
        _exit(0);
    }}.detach();
}

}  // namespace reme
