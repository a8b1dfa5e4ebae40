#pragma once
#include <map>
#include <optional>
#include <string>

#include "search/hit_status.hpp"
#include "search/search.hpp"

namespace reme {

// Turns ranked passages into hits, from the files as they are now. Throws StaleIndex if one has changed.
class HitReader {
public:
    using Accepts = std::function<bool(NoteId, std::uint32_t passage)>;

    HitReader(const Workspace& workspace, const Snapshot& snapshot, const SearchRequest& request, Accepts accepts);

    // Nothing for a passage that has been read, for a message whose words the notes' hits so far have all given or the
    // reverse, and for a prompt or a reply that repeats an earlier hit.
    std::optional<Hit> read(const RankedPassage& ranked);

    // The passage that has the successor, if the search may return it.
    std::optional<RankedPassage> passage_of(const Successor& successor);

private:
    struct Note {
        NoteDetails details;
        std::string text;
        Hit hit;  // what all its hits share
    };

    const Note& note_at(NoteId id);
    bool is_told(const Hit& hit);

    const Workspace& workspace_;
    const Snapshot& snapshot_;
    const SearchRequest& request_;
    Accepts accepts_;
    StatementTable table_;
    HitStatus status_;
    std::set<std::pair<NoteId, std::uint32_t>> read_;
    std::set<std::string> told_;
    std::map<NoteId, Note> notes_;
    std::map<std::optional<Date>, std::string> told_by_notes_;  // by day
    std::map<std::optional<Date>, std::string> told_by_dialogs_;
};

}  // namespace reme
