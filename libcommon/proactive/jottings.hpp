#pragma once
#include <set>
#include "base/clock.hpp"
#include "remarks/loose_ends.hpp"
#include "text/dates.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// A paragraph or list item of a daily note.
struct Jotting {
    enum class Box : std::uint8_t { none, open, ticked };

    std::string id;    // from its text and day, so that it survives a rename
    std::string text;  // redacted, on one line, without its label and its box
    std::string speaker;
    Occasion occasion = Occasion::own_note;
    Box box = Box::none;
    bool is_new = true;
};

struct DayNote {
    std::string path;
    Date day;
    std::string project;
    Strings tags;
    bool from_document = false;    // its "I" is not the user
    bool is_among_people = false;  // nor need any of theirs be
    bool is_elsewhere = false;     // it is not in the daily folder
    std::vector<Jotting> jottings;
};

// In the order in which they were begun, with what people wrote in the day's index.
std::vector<DayNote> read_day(const Workspace& workspace, Date day);

// The tasks alone of the user's notes in other folders: those that are dated or were saved in these days, and those at
// `paths`. A note with no date is of the day on which it was saved.
std::vector<DayNote> read_tasks_elsewhere(const Workspace& workspace, Period days, const std::set<std::string>& paths,
                                          const Clock& clock);

}  // namespace reme
