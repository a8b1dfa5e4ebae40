#pragma once
#include <functional>
#include <string>

#include "config/models.hpp"
#include "model/http.hpp"

namespace reme {

// Posts, and again after a wait while the failure may pass. A time-out is not retried.
HttpReply post_patiently(const Connection& connection, const std::string& url, const Strings& headers,
                         const std::string& body);

// Whether the request was refused for its size.
bool is_about_length(const HttpReply& reply);

// The provider's own words in a reply, without the key.
std::string complaint_in(const HttpReply& reply, const Connection& connection);

// Throws ModelUnavailable, or a plain Error where only this request is at fault.
[[noreturn]] void throw_failure(const HttpReply& reply, const Connection& connection, const std::string& url);

// "Authorization: Bearer ...", if there is a key.
Strings bearer_headers(const Connection& connection);

// The base with the route added, unless it ends in it already.
std::string route_url(const Connection& connection, std::string_view route);

}  // namespace reme
