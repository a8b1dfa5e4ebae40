#pragma once
#include <functional>

#include "hosts/link.hpp"

namespace reme {

// Consolidates at the saved time each day, until the process is asked to stop. Of a host's connections one does so,
// and another takes over when it ends.
void keep_daily_timer(const std::function<HostLink()>& link);

// From reme-hook, whose process can take the zone that is saved now; ours keeps the one that it began with.
Value status_from_tool(const HostLink& link);

}  // namespace reme
