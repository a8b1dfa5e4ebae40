#pragma once
#include <functional>

#include "base/observer.hpp"
#include "workspace/workspace.hpp"

namespace reme {

class AlreadyWatched : public Error {
public:
    using Error::Error;
};

struct WatchDuties {
    std::function<void()> on_ready;
    std::function<void()> after_change;         // on a thread of its own, when the files have been quiet for a moment
    std::function<void()> each_second = [] {};  // or more often
};

// Keeps every area's index current, and answers queries that ask whether it is, until SIGINT, SIGTERM or SIGHUP.
void watch_workspace(const Workspace& workspace, const Observer& observer, const WatchDuties& duties);

}  // namespace reme
