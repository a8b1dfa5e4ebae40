#pragma once
#include <functional>

#include "server/registry.hpp"
#include "server/service.hpp"

namespace reme {

// Serves until SIGTERM, SIGINT or, on stdio, the end of the input. Over HTTP it also runs the background jobs and the
// timers, and calls `on_ready` once it listens. Returns false, having done nothing, if a ReMe has the port already.
bool serve(const Service& service, const std::function<void(const Address&)>& on_ready);

}  // namespace reme
