#pragma once
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "config/service.hpp"

// cpp-httplib, behind these few types and with bounds that it lacks.

namespace reme {

struct WebRequest {
    std::string method;
    std::string path;
    std::map<std::string, std::string> query;
    std::map<std::string, std::string> headers;  // by their names in lower case
    std::string body;
    bool is_from_owner = false;  // from a program of the server's own user, or of root, on this machine

    std::string header(const std::string& name) const { return headers.contains(name) ? headers.at(name) : ""; }
};

struct WebReply {
    int status = 200;
    std::string body;
    std::map<std::string, std::string> headers;

    // For an event stream. `send` is false once the client has gone.
    using Send = std::function<bool(std::string_view)>;
    std::function<void(const Send& send)> stream;
};

// {"detail": ...}.
WebReply refusal(int status, std::string_view detail);

struct WebHandlers {
    // Sees each request before its body is read, and may turn it away.
    std::function<std::optional<WebReply>(const WebRequest&)> screen;
    std::function<WebReply(const WebRequest&)> answer;
};

class WebServer {
public:
    WebServer(const ServiceSettings& settings, WebHandlers handlers);
    ~WebServer();

    // Returns the port; nothing, with errno set, if the address cannot be had.
    std::optional<int> bind();

    // Until `stop` is readable. Requests that are under way are answered first.
    void serve(int stop);

private:
    class Listener;

    std::unique_ptr<Listener> listener_;
};

}  // namespace reme
