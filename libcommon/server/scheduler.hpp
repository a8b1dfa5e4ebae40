#pragma once
#include "server/service.hpp"
#include "server/workers.hpp"

namespace reme {

// Starts the background jobs and the timers, each on a thread that ends at request_stop.
void start_schedules(const Service& service, Workers& workers);

}  // namespace reme
