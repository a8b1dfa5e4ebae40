#pragma once
#include <string>
#include <vector>

#include "changes/draft.hpp"
#include "history/history.hpp"
#include "judge/engine.hpp"

namespace reme {

struct TaggedNote {
    std::string path;
    Strings tags;
};

// Tags for the notes that a dream has written and that have no memory_tags yet. A change from one of our engines
// brings its own, so that they are in its commit and a plain revert takes the whole note back.
std::vector<TaggedNote> propose_tags(const Workspace& workspace, Access access, Engine& engine);

// In one commit.
void write_tags(const std::vector<TaggedNote>& notes, const Workspace& workspace, History& history,
                const std::string& model, const std::string& run);

}  // namespace reme
