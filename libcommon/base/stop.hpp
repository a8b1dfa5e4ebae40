#pragma once
#include <atomic>
#include <functional>

// How a process that is ending has its threads give up what they wait for: programs, HTTP calls and pauses.

namespace reme {

void request_stop();
bool stop_requested();

// Has SIGINT, SIGTERM and SIGHUP request a stop. Work that outlasts the grace is cut short, as by a kill: the next run
// finishes it.
void stop_at_signal();

// False if it was cut short.
bool pause_for(double seconds);

// A stop for one piece of work alone.
class Cancellation {
public:
    // While this thread does the work, a cancel counts for it as a requested stop.
    void run(const std::function<void()>& work) const;

    void cancel();
    bool is_cancelled() const { return cancelled_; }

private:
    std::atomic<bool> cancelled_ = false;
};

}  // namespace reme
