#pragma once
#include "hosts/host.hpp"
#include "saving/save.hpp"

namespace reme {

struct HostMemoryReport {
    std::size_t files = 0;  // with anything new
    std::size_t held = 0;   // rules
    Strings failures;
};

// Takes in what a host has kept in its own memory folders. A model wrote that, so it is stored as the assistant's
// words, and what it calls the user's feedback waits for review before it is a rule.
HostMemoryReport import_host_memory(Host host, Engine& engine, const DreamContext& context);

}  // namespace reme
