#pragma once
#include "hosts/link.hpp"
#include "jobs/step.hpp"

// The tools with which an agent that works in `project` writes its own memory. host_tools.yaml has their arguments.

namespace reme {

Response remember_tool(const HostLink& link, const Config& config, const std::string& project, const Value& data);
Response retract_tool(const HostLink& link, const Config& config, const std::string& project, const Value& data);

// For a host that has no hook to give it.
Response brief_tool(const HostLink& link, const std::string& project);

}  // namespace reme
