#pragma once
#include <cstdint>
#include <optional>

#include "base/date.hpp"

namespace reme {

// How well something is remembered, by FSRS-4.5 (the Free Spaced Repetition Scheduler) with its default weights.

enum class Grade : std::uint8_t { again = 1, hard, good };

// For a day on which this share of the answers was right.
Grade grade_of(double mastery);

struct Retention {
    Date reviewed;
    double stability = 0;  // days until the chance of recall is down to 90%
    double difficulty = 0;

    double recall_on(Date day) const;

    // When the chance of recall will be down to this; the next day at the earliest.
    Date falls_to(double recall) const;
};

Retention after_review(const std::optional<Retention>& before, Date day, Grade grade);

}  // namespace reme
