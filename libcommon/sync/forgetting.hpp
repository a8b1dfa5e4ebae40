#pragma once
#include "base/observer.hpp"
#include "changes/draft.hpp"

namespace reme {

// Erases here too what another machine has had forgotten, if any has since the last call. Only hashes travel, so the
// words are known by meeting them in something older than the forgetting. Where they have come up again since, only the
// older sentences go. A session that has gone on is left alone, with a warning. Returns how many forgettings it
// followed.
std::size_t follow_forgetting(const DreamContext& context, const Observer& observer);

// For a workspace that has just been copied, and so has nothing left to forget.
void skip_forgetting(const Workspace& workspace);

}  // namespace reme
