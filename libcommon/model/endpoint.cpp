#include "model/endpoint.hpp"

#include <cmath>

#include "base/json.hpp"
#include "base/pattern.hpp"
#include "base/stop.hpp"
#include "model/request.hpp"
#include "secrets/redaction.hpp"

namespace reme {
namespace {

constexpr double max_wait_seconds = 120;

bool may_pass(const HttpReply& reply) {
    if (reply.should_retry) return *reply.should_retry;
    static const Pattern no_credit{"insufficient_quota|exceeded_current_quota"};
    // DashScope gives its limit of tokens a minute the code that OpenAI has for an empty account.
    static const Pattern throttled{"(?i)aliyun|alibabacloud|allocated quota|throttling"};
    if ((no_credit.occurs_in(reply.body) && !throttled.occurs_in(reply.body)) || is_about_length(reply)) return false;
    return reply.status == 0 || reply.status == 408 || reply.status == 409 || reply.status == 429 ||
           reply.status >= 500;
}

// The rest of a body may echo the user's text.
Value error_in(const HttpReply& reply) {
    const Value parsed = try_parse_json(reply.body).value_or(Value{});
    const Value& body = parsed.is_list() && !parsed.items().empty() ? parsed.items().front() : parsed;
    Value error = body["error"].is_map() ? body["error"] : body.is_map() ? body : Value::map();
    if (error["message"].text().empty())
        error.set("message", body["error"].text().empty() ? reply.body : body["error"].text());
    return error;
}

// Gemini gives it in the body.
std::optional<double> wait_asked_in(const HttpReply& reply) {
    static const Pattern delay{R"re("retryDelay"\s*:\s*"([\d.]+)s")re"};
    const auto found = delay.find(reply.body);
    return reply.retry_after_seconds || found.empty() ? reply.retry_after_seconds : parse_number(found[1]);
}

}  // namespace

std::string reason_in(const HttpReply& reply) {
    const Value error = error_in(reply);
    return join({error["message"].text(), error["code"].text(), error["type"].text()}, " ");
}

// A 429 may say that one request is more than a minute's allowance.
bool is_about_length(const HttpReply& reply) {
    if (reply.status == 429) return contains(reason_in(reply), "Request too large");
    return reply.status == 413 ||
           (reply.status >= 400 && reply.status <= 500 && reply.status != 408 && tells_of_length(reason_in(reply)));
}

bool tells_of_length(std::string_view complaint) {
    static const Pattern length{
        R"((?i)too (?:large|long)|context[ _](?:size|length|window)|token (?:count|limit).{0,40}exceed|exceed.{0,40}token limit|range of input length|maximum prompt length)"};
    static const Pattern of_setting{R"((?i)max_(?:completion_)?tokens is too large)"};
    return length.occurs_in(complaint) && !of_setting.occurs_in(complaint);
}

// Some providers answer 400 where others answer 401, 402 or 404.
bool is_about_setup(const HttpReply& reply) {
    static const Pattern setup{
        R"((?i)api[ _-]?key|credit|billing|arrearage|balance|location is not supported|model[^"]{0,60}not[ _](?:exist|found)|(?:invalid|unknown) model|temperature|max_(?:completion_)?tokens|usage limit)"};
    static const Pattern unknown_field{
        R"((?i)(?:unrecognized|unknown|unsupported) (?:request )?(?:argument|parameter|field|name)|extra inputs)"};
    static const Pattern of_format{"response_format|json_|output_config|tool|format"};
    const auto reason = reason_in(reply);
    return !is_about_length(reply) &&
           (setup.occurs_in(reason) || (unknown_field.occurs_in(reason) && !of_format.occurs_in(reason)));
}

bool is_about_content(const HttpReply& reply) {
    static const Pattern content{
        R"((?i)content[ _]?(?:filter|policy|management)|inappropriate|moderation|(?:high|exists) risk|data_?inspection|)"
        R"(prohibited[ _]content|was flagged|safety (?:system|filter|setting|polic)|surrogate|)"
        R"((?:invalid|unsupported|process|decode|parse)[\w ]{0,12}[ _]image|image[\w .]{0,30}(?:exceed|illegal|not (?:valid|match)))"};
    return content.occurs_in(reason_in(reply));
}

HttpReply post_patiently(const Connection& connection, const std::string& url, const Strings& headers,
                         const std::string& body) {
    for (int retries = 0;; ++retries) {
        HttpReply reply = send_request({url, headers, body, connection.timeout_seconds});
        if (reply.status / 100 == 2 || !(reply.timed_out ? connection.retries_time_outs : may_pass(reply)) ||
            retries == connection.max_retries)
            return reply;
        const double wait = wait_asked_in(reply).value_or(
            std::min(std::ldexp(connection.retry_delay_seconds, retries), connection.max_delay_seconds));
        if (wait > max_wait_seconds || !pause_for(wait)) return reply;
    }
}

// Providers wrap their message in several ways, and some quote the key in it.
std::string complaint_in(const HttpReply& reply, const Connection& connection) {
    return without_secrets(error_in(reply)["message"].text(), connection);
}

std::string without_secrets(std::string_view text, const Connection& connection) {
    const std::string& key = connection.api_key;
    return shorten(redact(key.size() < 6 ? std::string{text} : replace_all(text, key, redacted_mark)), 200);
}

void throw_failure(const HttpReply& reply, const Connection& connection, const std::string& url) {
    const auto address = without_secrets(url, connection);
    if (reply.timed_out)
        throw ModelUnavailable{"the model at {} did not answer within {} s", address, connection.timeout_seconds};
    if (reply.status == 0) throw ModelUnavailable{"cannot reach the model at {}: {}", address, reply.failure};
    if (reply.status / 100 == 3)
        throw ModelUnavailable{
            "the model at {} answered HTTP {}, a redirect, which is not followed; set the new address", address,
            reply.status};
    auto message = fmt::format("the model answered HTTP {}: {}", reply.status, complaint_in(reply, connection));
    if (const auto wait = wait_asked_in(reply); wait > max_wait_seconds)
        message += fmt::format(" (it asks for a wait of {:.0f} s)", *wait);
    if (is_about_length(reply)) throw TooLong{"{}", message};
    if ((reply.status == 400 || reply.status == 422) && is_about_content(reply)) throw Error{"{}", message};
    throw ModelUnavailable{"{}", message};
}

Strings bearer_headers(const Connection& connection) {
    return connection.api_key.empty() ? Strings{} : Strings{"Authorization: Bearer " + connection.api_key};
}

std::string route_url(const Connection& connection, std::string_view route) {
    std::string url{trim(connection.base_url, "/ ")};
    return url.ends_with(route) ? url : url.append(route);
}

std::string ollama_route_url(Connection connection, const std::string& route) {
    const std::string base{trim(connection.base_url, "/ ")};
    if (base.ends_with("/v1") || base.ends_with("/api")) connection.base_url = base.substr(0, base.rfind('/'));
    return route_url(connection, "/api" + route);
}

std::string v1_route_url(const Connection& connection, const std::string& route) {
    return route_url(connection, trim(connection.base_url, "/ ").ends_with("/v1") ? route : "/v1" + route);
}

}  // namespace reme
