#pragma once
#include "resource/scan.hpp"

namespace reme {

// Calls `scan` whenever the files have come to rest, at first and after a change, until a stop is requested. While
// work is left waiting it also calls it with no change, less and less often. `report` hears of each result once.
void watch_resources(const Workspace& workspace, double interval_seconds,
                     const std::function<std::vector<ResourceResult>()>& scan,
                     const std::function<void(const ResourceResult&)>& report);

}  // namespace reme
