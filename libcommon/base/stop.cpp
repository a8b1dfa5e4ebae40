#include "base/stop.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace reme {
namespace {

std::atomic<bool> stopping = false;
std::mutex mutex;
std::condition_variable woken;

}  // namespace

void request_stop() {
    const std::lock_guard lock{mutex};
    stopping = true;
    woken.notify_all();
}

bool stop_requested() { return stopping; }

bool pause_for(double seconds) {
    std::unique_lock lock{mutex};
    return !woken.wait_for(lock, std::chrono::duration<double>{seconds}, stop_requested);
}

}  // namespace reme
