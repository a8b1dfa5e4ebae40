#pragma once

#include "index/refresh.hpp"

namespace reme {

struct NearPassage {
    std::string path;
    LineRange lines;
};

// Finds the notes that are most like a text, for a writer that asks many times. The index is brought up to date once,
// so what the writer has changed since is for it to keep track of.
class NearestNotes {
public:
    NearestNotes(const Workspace& workspace, Freshness freshness) : workspace_{&workspace}, freshness_{freshness} {}

    // The best passage of each, best first. With a kind, only notes of that kind.
    std::vector<NearPassage> find(std::string_view text, std::size_t limit, std::optional<NoteKind> kind);

private:
    const Workspace* workspace_;
    Freshness freshness_;
    std::optional<Snapshot> snapshot_;
};

}  // namespace reme
