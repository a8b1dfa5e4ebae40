#pragma once
#include <string>

#include "config/models.hpp"
#include "model/http.hpp"

namespace reme {

// Posts, and again after a wait while the failure may pass. It gives up when asked to wait over two minutes, and at a
// time-out unless the connection retries those.
HttpReply post_patiently(const Connection& connection, const std::string& url, const Strings& headers,
                         const std::string& body);

// The error's message and codes, to tell its kind by. Not for printing.
std::string reason_in(const HttpReply& reply);

// Whether the request was refused for its size.
bool is_about_length(const HttpReply& reply);
bool tells_of_length(std::string_view complaint);

// Whether it was refused for the key, the account or a setting, as any other request would be.
bool is_about_setup(const HttpReply& reply);

// Whether the provider blames what was sent: its filter stopped the text, or it cannot read the picture.
bool is_about_content(const HttpReply& reply);

// Fit for an error message: one short line without the key.
std::string without_secrets(std::string_view text, const Connection& connection);

// The provider's own words in a reply, without the key.
std::string complaint_in(const HttpReply& reply, const Connection& connection);

// Throws ModelUnavailable, or where the provider says that this request is at fault, TooLong or a plain Error.
[[noreturn]] void throw_failure(const HttpReply& reply, const Connection& connection, const std::string& url);

// "Authorization: Bearer ...", if there is a key.
Strings bearer_headers(const Connection& connection);

// The base with the route added, unless it ends in it already.
std::string route_url(const Connection& connection, std::string_view route);

// The same for a route under /v1, which the base may end in.
std::string v1_route_url(const Connection& connection, const std::string& route);

// The same for one under /api. The base may end in that, or in the /v1 that Ollama has for OpenAI's clients.
std::string ollama_route_url(Connection connection, const std::string& route);

}  // namespace reme
