#pragma once
#include <condition_variable>
#include <functional>
#include <mutex>

namespace reme {

// A thread for each piece of work, so that a slow one holds up no other. The destructor waits for them.
class Workers {
public:
    Workers() = default;
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers() { wait_for_fewer_than(1); }

    // The work must not throw.
    void start(std::function<void()> work);

    std::size_t count();
    void wait_for_fewer_than(std::size_t limit);

private:
    std::mutex mutex_;
    std::condition_variable ended_;
    std::size_t running_ = 0;
};

}  // namespace reme
