#pragma once
#include "changes/draft.hpp"

namespace reme {

// What the night's work has yet to do.
struct PendingWork {
    std::size_t messages = 0;
    std::size_t parked_messages = 0;
    std::size_t skipped_messages = 0;  // as too large
    std::size_t notes = 0;             // to dream
    std::size_t parked_notes = 0;
    std::map<std::string, std::string> resources;  // each with its problem, if it has failed
    Strings failures;                              // of notes that cannot be dreamt
};

PendingWork pending_work(const DreamContext& setting);

// Whether a redo without a model has anything to work over.
bool has_early_digest(DreamContext setting);

}  // namespace reme
