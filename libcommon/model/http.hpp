#pragma once
#include <functional>
#include <optional>
#include <string>

#include "base/text.hpp"

namespace reme {

struct HttpReply {
    long status = 0;  // 0 if no reply came
    std::string body;
    std::string failure;  // why none came
    bool timed_out = false;
    std::optional<double> retry_after_seconds;
    std::optional<bool> should_retry;  // if the server says
    std::string mcp_session;
    std::string content_type;
};

struct HttpRequest {
    std::string url;
    Strings headers;
    std::optional<std::string_view> json;  // to post; with none it is a GET
    double timeout_seconds = 0;
    bool direct = false;  // rather than through the proxy that the environment names

    // Sees the body as it grows.
    std::function<void(const std::string&)> on_data;

    bool follows_redirects = false;  // never with a key among the headers

    // Takes the body of a success piece by piece, however large it is, in place of the reply. False stops it. Such a
    // request needs no time-out: it fails when nothing has come for a minute.
    std::function<bool(long status, std::string_view bytes)> sink;
};

// Gives up if the process is asked to stop.
HttpReply send_request(const HttpRequest& request);

}  // namespace reme
