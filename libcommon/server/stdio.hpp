#pragma once
#include "server/service.hpp"

namespace reme {

// MCP, one message a line, until stdin ends or `stop` is readable. Calls run side by side, and are finished at the end.
// Those that take longer than `grace_seconds` are told to stop, unless the input is a file, which no host has closed.
void serve_stdio(const Service& service, int stop, double grace_seconds);

}  // namespace reme
