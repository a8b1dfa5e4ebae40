#pragma once
#include "hosts/link.hpp"
#include "server/service.hpp"

namespace reme {

// Serves MCP on stdio for one host: its own tools and a few jobs, on the workspace or the service that its settings
// name. `link` reads those settings afresh. It also runs the daily timer and watches the notes, if no other process
// does.
void serve_host(const std::function<HostLink()>& link, Config config, const Observer& observer);

// Calls a tool of the service at mcpUrl.
Response call_host_service(const HostLink& link, const Config& config, const std::string& tool, const Value& arguments);

}  // namespace reme
