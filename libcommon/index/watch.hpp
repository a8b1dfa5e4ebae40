#pragma once
#include <functional>

#include "base/observer.hpp"
#include "workspace/workspace.hpp"

namespace reme {

class AlreadyWatched : public Error {
public:
    using Error::Error;
};

// Keeps every area's index current, and answers queries that ask whether it is, until SIGINT, SIGTERM or SIGHUP.
// `on_ready` is called once that begins. `after_change` runs on a thread of its own, when the files have been quiet
// for a moment.
void watch_workspace(const Workspace& workspace, const Observer& observer, const std::function<void()>& on_ready,
                     const std::function<void()>& after_change);

}  // namespace reme
