#pragma once
#include "jobs/step.hpp"

namespace reme {

// Calls one tool of an MCP server over HTTP, ours or the Python ReMe's, without the arguments that it does not take.
// Throws if the server cannot be reached.
Response call_mcp_tool(const std::string& url, const std::string& token, const std::string& tool,
                       const Value& arguments, double timeout_seconds);

}  // namespace reme
