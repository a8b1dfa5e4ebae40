#pragma once
#include <map>
#include <optional>
#include <string>

#include "search/search.hpp"

namespace reme {

// Turns ranked passages into hits, from the files as they are now. Throws StaleIndex if one has changed.
class HitReader {
public:
    HitReader(const Workspace& workspace, const Snapshot& snapshot, std::size_t max_links)
        : workspace_{workspace}, snapshot_{snapshot}, max_links_{max_links} {}

    // Nothing for a message whose words the notes' hits so far have all given, or the reverse.
    std::optional<Hit> read(const RankedPassage& ranked);

private:
    struct Note {
        NoteDetails details;
        std::string text;
        Hit hit;  // what all its hits share
    };

    const Note& note_at(NoteId id);
    bool is_told(const Hit& hit, NoteKind kind);

    const Workspace& workspace_;
    const Snapshot& snapshot_;
    std::size_t max_links_;
    std::map<NoteId, Note> notes_;
    std::map<std::optional<Date>, std::string> told_by_notes_;  // by day
    std::map<std::optional<Date>, std::string> told_by_dialogs_;
};

// Cuts the hit down to the whole lines, from the one with the most terms, that fit. With `insist`, part of a line will
// do. False if nothing is left.
bool cut_to_fit(Hit& hit, std::size_t bytes, const Strings& terms, bool insist);

}  // namespace reme
