#pragma once
#include "workspace/markdown.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// Takes the list between the markers out of a day index, leaving what people wrote. False for any other note.
bool drop_generated_part(Document& document);

// Empty if there is no such note.
Frontmatter frontmatter_at(const Workspace& workspace, const std::string& path);

struct DayNoteHead {
    std::string path;
    std::string session;
    std::string conversation;  // the path of its dialog
    std::string entry;         // its line in the day's index
    Value fields;
};

// Of the notes directly in a day's folder, sorted. They hold until this thread asks for a day's notes again.
std::vector<const DayNoteHead*> heads_of_day(const Workspace& workspace, Date day);

// The notes directly in a day's folder, sorted.
Strings notes_of_day(const Workspace& workspace, Date day);

// A field's value as a day index spells it.
std::string field_text(const Value& value);

// Lists the day's notes between the markers of daily/DATE.md, and keeps what else the file holds. The caller holds
// the lock for notes.
void refresh_day_index(const Workspace& workspace, Date day);

}  // namespace reme
