#pragma once
#include <functional>

#include "server/registry.hpp"
#include "server/service.hpp"

namespace reme {

// What runs beside a server on stdio, until a stop is requested.
struct StdioWork {
    std::function<void()> start;
    double grace_seconds = 10;  // for calls that are under way when the input ends
};

// Serves until SIGTERM, SIGINT or, on stdio, the end of the input. Over HTTP it also runs the background jobs and the
// timers, and calls `on_ready` once it listens. Returns false, having done nothing, if a ReMe has the port already.
bool serve(const Service& service, const std::function<void(const Address&)>& on_ready, const StdioWork& beside = {});

}  // namespace reme
