#pragma once

// How a process that is ending has its threads give up what they wait for: programs, HTTP calls and pauses.

namespace reme {

void request_stop();
bool stop_requested();

// Has SIGINT, SIGTERM and SIGHUP request a stop. Work that outlasts the grace is cut short, as by a kill: the next run
// finishes it.
void stop_at_signal();

// False if it was cut short.
bool pause_for(double seconds);

}  // namespace reme
