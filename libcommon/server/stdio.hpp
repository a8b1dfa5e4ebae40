#pragma once
#include "server/service.hpp"

namespace reme {

// MCP, one message a line, until stdin ends or `stop` is readable. Calls run side by side, and are finished at the end.
// With `grace_seconds`, those that take longer than that are told to stop.
void serve_stdio(const Service& service, int stop, double grace_seconds);

}  // namespace reme
