#include "model/endpoint.hpp"

#include <chrono>
#include <cmath>
#include <thread>

#include "base/json.hpp"
#include "language/redaction.hpp"
#include "model/request.hpp"

namespace reme {
namespace {

constexpr double max_wait_seconds = 60;

bool may_pass(const HttpReply& reply) {
    if (reply.timed_out || contains(reply.body, "insufficient_quota") || is_about_length(reply)) return false;
    return reply.status == 0 || reply.status == 408 || reply.status == 409 || reply.status == 429 ||
           reply.status >= 500;
}

}  // namespace

bool is_about_length(const HttpReply& reply) {
    const auto text = ascii_lower(reply.body);
    return reply.status >= 400 && reply.status != 429 &&
           (reply.status == 413 || contains(text, "too large") || contains(text, "too long") ||
            contains(text, "context size") || contains(text, "context length"));
}

HttpReply post_patiently(const Connection& connection, const std::string& url, const Strings& headers,
                         const std::string& body) {
    for (int retries = 0;; ++retries) {
        HttpReply reply = post_json(url, headers, body, connection.timeout_seconds);
        if (reply.status / 100 == 2 || !may_pass(reply) || retries == connection.max_retries) return reply;
        const double wait = reply.retry_after_seconds.value_or(std::ldexp(connection.retry_delay_seconds, retries));
        std::this_thread::sleep_for(std::chrono::duration<double>{std::min(wait, max_wait_seconds)});
    }
}

// Providers wrap their message in several ways, and some quote the key in it.
std::string complaint_in(const HttpReply& reply, const Connection& connection) {
    const Value parsed = try_parse_json(reply.body).value_or(Value{});
    const Value& body = parsed.is_list() && !parsed.items().empty() ? parsed.items().front() : parsed;
    std::string text = reply.body;
    for (const Value* place : {&body["message"], &body["error"], &body["error"]["message"]})
        if (!place->text().empty()) text = place->text();
    return shorten(redact(connection.api_key.size() < 6 ? text : replace_all(text, connection.api_key, redacted_mark)),
                   200);
}

void throw_failure(const HttpReply& reply, const Connection& connection, const std::string& url) {
    if (reply.timed_out)
        throw ModelUnavailable{"the model at {} did not answer within {} s", redact(url), connection.timeout_seconds};
    if (reply.status == 0) throw ModelUnavailable{"cannot reach the model at {}: {}", redact(url), reply.failure};
    const auto message = fmt::format("the model answered HTTP {}: {}", reply.status, complaint_in(reply, connection));
    if (reply.status == 400 || is_about_length(reply)) throw Error{"{}", message};
    throw ModelUnavailable{"{}", message};
}

Strings bearer_headers(const Connection& connection) {
    return connection.api_key.empty() ? Strings{} : Strings{"Authorization: Bearer " + connection.api_key};
}

std::string route_url(const Connection& connection, std::string_view route) {
    std::string url{trim(connection.base_url, "/ ")};
    return url.ends_with(route) ? url : url.append(route);
}

}  // namespace reme
