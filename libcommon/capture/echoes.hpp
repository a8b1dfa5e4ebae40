#pragma once

#include "judge/write_up.hpp"
#include "search/nearest.hpp"

namespace reme {

// Takes out of a write-up what the assistant only repeated from the notes. Saved again, it would outlive a correction
// of the fact, and crowd the fact out of a search.
void drop_echoes(WriteUp& write_up, NearestNotes& notes, const Workspace& workspace);

}  // namespace reme
