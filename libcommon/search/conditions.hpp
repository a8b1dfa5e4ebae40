#pragma once
#include <map>
#include <set>

#include "index/snapshot.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// What a passage must and must not say.
struct Wording {
    Strings phrases;   // it has each of them, word for word, whatever the case, accents and punctuation
    Strings excluded;  // it has none of them, in any form

    bool empty() const { return phrases.empty() && excluded.empty(); }
};

// An excluded word rules out its whole note, but only its passage where the note is about many things: in a dialog, a
// daily note or the digest.
class WordingCheck {
public:
    // Throws if a phrase or an exclusion has no word.
    WordingCheck(const Wording& wording, const Workspace& workspace, const Snapshot& snapshot);

    bool accepts(NoteId id) const;  // as far as the index tells
    bool accepts(NoteId id, std::uint32_t passage);

private:
    using Place = std::pair<NoteId, std::uint32_t>;  // a note and a slot

    void exclude(const std::string& text);
    void require(const std::string& phrase);
    std::vector<bool> passages_with_phrases(NoteId id) const;

    const Workspace& workspace_;
    const Snapshot& snapshot_;
    std::vector<Strings> phrases_;
    std::optional<std::set<NoteId>> candidates_;
    std::set<NoteId> excluded_notes_;
    std::set<Place> excluded_places_;
    std::map<NoteId, std::vector<bool>> with_phrases_;
};

}  // namespace reme
