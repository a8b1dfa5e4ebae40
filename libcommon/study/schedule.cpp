#include "study/schedule.hpp"

#include <algorithm>
#include <cmath>

namespace reme {
namespace {

// As published at github.com/open-spaced-repetition, and numbered as there.
constexpr double w[] = {0.4872, 1.4003, 3.7145, 13.8206, 5.1618, 1.2298, 0.8975, 0.031, 1.6474,
                        0.1367, 1.0461, 2.1072, 0.0793,  0.3246, 1.587,  0.2272, 2.8755};
constexpr double decay = -0.5;
constexpr double factor = 19.0 / 81;
constexpr double longest_days = 3650;

}  // namespace

Grade grade_of(double mastery) { return mastery < 0.6 ? Grade::again : mastery < 0.8 ? Grade::hard : Grade::good; }

double Retention::recall_on(Date day) const {
    return std::pow(1 + factor * std::max(day.days - reviewed.days, 0) / stability, decay);
}

Date Retention::falls_to(double recall) const {
    return reviewed + static_cast<int>(std::clamp(std::round(stability / factor * (std::pow(recall, 1 / decay) - 1)),
                                                  1.0, longest_days));
}

Retention after_review(const std::optional<Retention>& before, Date day, Grade grade) {
    const int number = static_cast<int>(grade);
    if (!before) return {day, w[number - 1], w[4] - (number - 3) * w[5]};
    const auto [reviewed, stability, difficulty] = *before;
    const double forgotten = 1 - before->recall_on(day);
    const double next =
        grade == Grade::again
            ? std::min(stability, w[11] * std::pow(difficulty, -w[12]) * (std::pow(stability + 1, w[13]) - 1) *
                                      std::exp(w[14] * forgotten))
            : stability * (1 + std::exp(w[8]) * (11 - difficulty) * std::pow(stability, -w[9]) *
                                   (std::exp(w[10] * forgotten) - 1) * (grade == Grade::hard ? w[15] : 1));
    return {day, std::max(next, 0.1),
            std::clamp(w[7] * w[4] + (1 - w[7]) * (difficulty - w[6] * (number - 3)), 1.0, 10.0)};
}

}  // namespace reme
