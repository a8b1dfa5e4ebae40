#pragma once
#include <set>
#include <string>

#include "workspace/state.hpp"

namespace reme {

// Which blocks of the daily notes have been dreamt. Each machine appends to a file of its own under .state/dreamt/.
class Checkpoint {
public:
    explicit Checkpoint(const Workspace& workspace);

    bool is_done(const std::string& block) const;

    // The same for as long as its files only grow, so another once they are deleted and begun again.
    std::uint64_t origin() const { return origin_; }

    // The caller holds the history's lock.
    void mark_done(const Strings& blocks);

    // For this object alone.
    void assume_done(const Strings& blocks) { done_.insert(blocks.begin(), blocks.end()); }

private:
    State state_;
    std::vector<std::uint64_t> stored_;  // hashes, sorted
    std::set<std::string> done_;
    std::uint64_t origin_ = 0;
};

// Marked beside a block that a model has dreamt, so that a redo passes over it.
std::string seen_by_model(const std::string& block);

// The same for the built-in judge. Blocks that ReMe 0.1.0 dreamt without a model have neither mark.
std::string seen_by_classifier(const std::string& block);

}  // namespace reme
