#pragma once
#include "remarks/loose_ends.hpp"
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
    std::vector<Jotting> jottings;
};

// In the order in which they were begun, with what people wrote in the day's index.
std::vector<DayNote> read_day(const Workspace& workspace, Date day);

}  // namespace reme
