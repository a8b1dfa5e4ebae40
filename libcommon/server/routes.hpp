#pragma once
#include "server/event_sessions.hpp"
#include "server/http.hpp"
#include "server/service.hpp"

namespace reme {

// POST /JOB, /openapi.json and MCP.
class Routes {
public:
    explicit Routes(const Service& service);

    // Checks the host, the origin and the token.
    std::optional<WebReply> screen(const WebRequest& request) const;

    WebReply answer(const WebRequest& request);

private:
    WebReply call(const Job& job, const std::string& body) const;

    const Service& service_;
    std::string openapi_;
    EventSessions sessions_;
};

}  // namespace reme
