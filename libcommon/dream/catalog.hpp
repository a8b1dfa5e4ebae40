#pragma once
#include "base/observer.hpp"
#include "changes/checkpoint.hpp"

namespace reme {

// The blocks of the notes that the Python ReMe has dreamt, by its catalog under metadata/, with a mark for the catalog
// itself. None if there is no catalog, or the checkpoint has that mark.
Strings blocks_in_catalog(const Workspace& workspace, const Checkpoint& checkpoint, const Observer& observer);

}  // namespace reme
