#pragma once

#include "index/refresh.hpp"
#include "vectors/meanings.hpp"
#include "vectors/store.hpp"

namespace reme {

struct NearPassage {
    std::string path;
    LineRange lines;
};

// Finds the notes that are most like a text, for a writer that asks many times. The index is brought up to date once,
// so what the writer has changed since is for it to keep track of.
class NearestNotes {
public:
    NearestNotes(const Workspace& workspace, Freshness freshness, Meanings* meanings = nullptr)
        : workspace_{&workspace}, freshness_{freshness}, meanings_{meanings} {}

    // The best passage of each, best first. With a kind, only notes of that kind. The meaning counts if there
    // are meanings and a gist, which is the text or the heart of it.
    std::vector<NearPassage> find(std::string_view text, std::size_t limit, std::optional<NoteKind> kind,
                                  const std::string& gist = {});

private:
    const Workspace* workspace_;
    Freshness freshness_;
    Meanings* meanings_;
    std::optional<VectorStore::Scan> scan_;
    std::optional<Snapshot> snapshot_;
};

}  // namespace reme
