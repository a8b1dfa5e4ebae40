#pragma once

// How a process that is ending has its threads give up what they wait for: programs, HTTP calls and pauses.

namespace reme {

void request_stop();
bool stop_requested();

// False if it was cut short.
bool pause_for(double seconds);

}  // namespace reme
