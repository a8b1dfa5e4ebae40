#pragma once
#include <bitset>
#include <string_view>

#include "base/clock.hpp"

namespace reme {

// Five fields as in crontab(5), with names, ranges, steps and lists, or a word such as @daily.
class Cron {
public:
    // Throws, naming the field at fault.
    explicit Cron(std::string_view expression);

    // Whether it runs in the minute that holds this instant, by the clock's zone. When the clocks change, a time that
    // is skipped runs right after the jump and one that repeats runs once; a job for every hour goes by real time.
    bool is_due(Instant instant, const Clock& clock) const;

private:
    bool matches(std::int64_t local_minute) const;

    std::bitset<60> minutes_;
    std::bitset<60> hours_;
    std::bitset<60> days_;
    std::bitset<60> months_;
    std::bitset<60> weekdays_;  // 0 is Sunday
    bool any_hour_ = false;
    bool either_day_ = false;  // both kinds of day are restricted, and then one is enough
};

}  // namespace reme
