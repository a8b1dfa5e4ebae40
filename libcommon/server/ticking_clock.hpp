#pragma once
#include <chrono>
#include <ctime>

#include "base/clock.hpp"
#include "base/path.hpp"

namespace reme {

// The time for a timer, in seconds since 1970. A Clock stands still; this goes on, from REME_NOW too.
class TickingClock {
public:
    // `clock` has just been made.
    explicit TickingClock(const Clock& clock) : start_{clock.now().seconds} {}

    std::int64_t start() const { return start_; }

    std::int64_t now() const {
        if (!variable("REME_NOW")) return std::time(nullptr);
        const auto elapsed = std::chrono::steady_clock::now() - started_;
        return start_ + std::chrono::duration_cast<std::chrono::seconds>(elapsed).count();
    }

private:
    std::int64_t start_;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace reme
