#pragma once
#include <string>
#include <vector>

#include "review/decisions.hpp"

namespace reme {

struct UndoRequest {
    Strings names;  // of commits, or the paths of files that have a copy
    std::string run;
    bool last = false;  // the latest change that stands

    // Whether it asks in exactly one of the three ways.
    bool is_clear() const { return (names.empty() ? 0 : 1) + (run.empty() ? 0 : 1) + (last ? 1 : 0) == 1; }
};

// Takes commits back, and puts copies back. None if there is nothing to undo. If it is cut short, asking again
// finishes it and undoes nothing more.
std::vector<Decision> undo(const DreamContext& context, const UndoRequest& request);

}  // namespace reme
