#pragma once
#include <optional>
#include <string>

#include "server/service.hpp"

namespace reme {

// The Model Context Protocol for a server that has only tools, in the revisions with a handshake and the stateless one.

// What came with a message over HTTP.
struct McpHeaders {
    std::string version;
    std::string method;
    std::string name;
};

struct McpReply {
    std::optional<std::string> json;  // nothing for a notification
    int http_status = 202;
};

// `headers` is null on other transports.
McpReply answer_mcp(const Service& service, std::string_view message, const McpHeaders* headers);

// For a message that was too long to be read.
McpReply refuse_oversized_mcp();

}  // namespace reme
