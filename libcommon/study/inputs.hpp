#pragma once
#include "dialog/capture.hpp"
#include "study/day.hpp"
#include "study/results.hpp"
#include "workspace/state.hpp"

namespace reme {

// A message, as memory/daily_conversations/DAY/events.jsonl holds it.
struct Event {
    std::string session;
    Message message;
    bool is_new = false;
};

// A day's stored input. What its JSON has not taken in is new.
struct DayInput {
    std::vector<Event> events;
    std::vector<Result> new_results;
    Strings through;  // these two as the day will have them once it has taken all in
    std::size_t results = 0;

    bool has_new_events() const;
};

DayInput read_day_input(const Workspace& workspace, const StudyDay& day, const Clock& clock);

// These put input on disk, and return how much of it was not there yet.

// Results count once if a day's rows come again, or the file of that name has only grown. With `again` all count.
std::size_t store_results(const Workspace& workspace, const std::vector<Result>& results, const std::string& source,
                          bool again);
std::size_t store_conversation(const Workspace& workspace, Capture batch, const Clock& clock, const Warn& warn);

// From the dialogs of the last month.
std::size_t store_captured(const Workspace& workspace, const Clock& clock);

Lock lock_study_input(const Workspace& workspace);

}  // namespace reme
