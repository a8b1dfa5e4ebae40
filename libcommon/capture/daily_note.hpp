#pragma once
#include <optional>
#include <string>

#include "judge/write_up.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// Where a write-up comes from.
struct NoteOrigin {
    std::string session;
    Date day;
    const Message& first;  // of the session's day
    const Message& last;   // that the write-up covers
    std::string engine;    // empty for verbatim text
};

struct NoteChange {
    std::string path;
    bool created = false;
    std::size_t lines_added = 0;
};

// Makes the session's note of that day, or appends to it, and refreshes the day index. A full note is followed by
// another. Nothing if there is neither a note nor a line to put in one. The caller holds the lock for notes.
std::optional<NoteChange> add_to_daily_note(const Workspace& workspace, const NoteOrigin& origin,
                                            const WriteUp& write_up, const Clock& clock);

}  // namespace reme
