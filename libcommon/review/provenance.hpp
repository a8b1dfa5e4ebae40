#pragma once
#include <optional>
#include <string>
#include <vector>

#include "dialog/message.hpp"
#include "review/entries.hpp"

namespace reme {

struct PlacedLine {
    std::string path;
    std::size_t line = 0;  // from 1; 0 if it was not found
    std::string text;
};

// One step in how a line came to be there.
struct Origin {
    std::optional<Entry> entry;  // nothing if the line is not committed, or is a daily note's
    std::string quote;
    PlacedLine source;                // in the daily note
    bool source_has_changed = false;  // so `source` is as it was at the commit
    PlacedLine said;                  // in the dialog
    std::optional<Message> message;
    bool is_elsewhere = false;  // the dialog is not in this workspace
    bool is_verbatim = false;   // the message has the very words; if not, it is the nearest of its day
};

struct Provenance {
    PlacedLine line;
    std::vector<Origin> origins;  // oldest first
};

// For lines of a digest note or of a daily note. Of several, only those that state something are traced. `past` is null
// if there is no history yet.
std::vector<Provenance> trace_lines(const Workspace& workspace, const Clock& clock, const Past* past,
                                    const std::string& path, std::size_t first, std::size_t last);

}  // namespace reme
