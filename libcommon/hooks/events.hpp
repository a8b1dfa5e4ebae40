#pragma once
#include "hosts/link.hpp"

namespace reme {

// Handles what a host sent to a hook, and gives what to print: a JSON envelope, or nothing. Whatever may take long is
// left to a detached process. It does not throw, and the process ends with status 0 if recall outlasts its time.
std::string handle_event(const HostLink& link, std::string_view input);

// Ends the process with status 0 after so long, unless it is called again.
void give_up_after(double seconds);

// Detached processes share this lock while they work.
std::string work_lock(Host host);

}  // namespace reme
