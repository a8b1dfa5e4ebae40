#pragma once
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
};

// Follows no redirect, so the headers go nowhere but to this address. Uses the proxy that the environment names.
HttpReply post_json(const std::string& url, const Strings& headers, const std::string& body, double timeout_seconds);

}  // namespace reme
