#pragma once
#include "agenda/topics.hpp"
#include "base/clock.hpp"

namespace reme {

// What the user says of a topic.
enum class Answer : std::uint8_t { done, dismiss, snooze, reopen };

// A date, a number of days, or words such as "friday" and "next month". Empty means a week. Throws unless it is ahead.
Date snooze_day(std::string_view text, Date today);

// `name` is an id, its beginning, or words of the title. Throws unless it names one topic. `until` is for a snooze.
Interest answer_topic(const Workspace& workspace, const Clock& clock, std::string_view name, Answer answer, Date until,
                      const Warn& warn);

// One line for the user.
std::string describe(const Interest& topic, Answer answer);

}  // namespace reme
