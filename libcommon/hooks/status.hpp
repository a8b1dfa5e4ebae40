#pragma once
#include "hosts/link.hpp"

namespace reme {

// The connection, the queue, recent activity, the timer and what was last injected. A service that is down is part of
// the status, not an error.
Value host_status(const HostLink& link);

// The same for people.
std::string format_status(const Value& status);

}  // namespace reme
