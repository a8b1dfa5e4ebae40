#pragma once
#include "base/observer.hpp"
#include "dream/draft.hpp"

namespace reme {

// Erases here too what another machine has had forgotten since this was last called. Only hashes travel, so the words
// are known by meeting them in something older than the forgetting. Returns how many forgettings that took.
std::size_t follow_forgetting(const DreamSetting& setting, const Observer& observer);

}  // namespace reme
