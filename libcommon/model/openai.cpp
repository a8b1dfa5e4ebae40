#include "model/openai.hpp"

#include <chrono>
#include <cmath>
#include <thread>

#include "base/json.hpp"
#include "language/redaction.hpp"
#include "model/http.hpp"

namespace reme {
namespace {

constexpr double max_wait_seconds = 60;

// Providers wrap their message in several ways, and some quote the key in it.
std::string complaint_in(const HttpReply& reply, const std::string& key) {
    const Value parsed = try_parse_json(reply.body).value_or(Value{});
    const Value& body = parsed.is_list() && !parsed.items().empty() ? parsed.items().front() : parsed;
    std::string text = reply.body;
    for (const Value* place : {&body["message"], &body["error"], &body["error"]["message"]})
        if (!place->text().empty()) text = place->text();
    return shorten(redact(key.size() < 6 ? text : replace_all(text, key, redacted_mark)), 200);
}

bool may_pass(const HttpReply& reply) {
    if (reply.timed_out || contains(reply.body, "insufficient_quota")) return false;
    return reply.status == 0 || reply.status == 408 || reply.status == 409 || reply.status == 429 ||
           reply.status >= 500;
}

bool refuses_format(const HttpReply& reply) {
    const auto text = ascii_lower(reply.body);
    return (reply.status == 400 || reply.status == 422) &&
           (contains(text, "response_format") || contains(text, "schema") || contains(text, "json_object"));
}

ModelReply completion_in(const HttpReply& reply, const std::string& key) {
    const Value body = try_parse_json(reply.body).value_or(Value{});
    if (body["choices"].items().empty())
        throw ModelUnavailable{"the model's endpoint sent no chat completion: {}", complaint_in(reply, key)};
    const Value& choice = body["choices"].items().front();
    if (choice["finish_reason"].text() == "length")
        throw Error{"the model's reply was cut short; raise its limit under components.as_llm.default.parameters"};
    if (const auto& refusal = choice["message"]["refusal"].text(); !refusal.empty())
        throw Error{"the model declined: {}", shorten(refusal, 200)};
    const Value& content = choice["message"]["content"];
    std::string text = content.text();
    for (const auto& part : content.items()) text += part["text"].text();
    return {text, body["usage"]["prompt_tokens"].integer().value_or(0),
            body["usage"]["completion_tokens"].integer().value_or(0)};
}

}  // namespace

OpenAiEndpoint::OpenAiEndpoint(ModelSettings settings)
    : settings_{std::move(settings)}, url_{trim(settings_.base_url, "/ ")} {
    if (!url_.ends_with("/chat/completions")) url_ += "/chat/completions";
}

std::string OpenAiEndpoint::body_for(const ModelRequest& request) const {
    Value body = Value::map({{"model", settings_.name}, {"messages", request.message_records()}});
    if (format_ == Format::object) body.set("response_format", Value::map({{"type", "json_object"}}));
    if (format_ == Format::schema) {
        const Value schema = Value::map({{"name", request.task}, {"strict", true}, {"schema", request.schema}});
        body.set("response_format", Value::map({{"type", "json_schema"}, {"json_schema", schema}}));
    }
    for (const auto& key : settings_.parameters.keys())
        if (key != "thinking_enable")
            body.set(key, settings_.parameters[key]);  // a switch of other clients, not a field
    return to_json(body);
}

ModelReply OpenAiEndpoint::operator()(const ModelRequest& request) {
    Strings headers;
    if (!settings_.api_key.empty()) headers.push_back("Authorization: Bearer " + settings_.api_key);
    for (int retries = 0;;) {
        const HttpReply reply = post_json(url_, headers, body_for(request), settings_.timeout_seconds);
        if (reply.status / 100 == 2) return completion_in(reply, settings_.api_key);
        if (format_ != Format::text && refuses_format(reply)) {
            format_ = format_ == Format::schema ? Format::object : Format::text;
        } else if (may_pass(reply) && retries < settings_.max_retries) {
            const double wait = reply.retry_after_seconds.value_or(std::ldexp(settings_.retry_delay_seconds, retries));
            ++retries;
            std::this_thread::sleep_for(std::chrono::duration<double>{std::min(wait, max_wait_seconds)});
        } else if (reply.timed_out) {
            throw ModelUnavailable{"the model at {} did not answer within {} s", redact(url_),
                                   settings_.timeout_seconds};
        } else if (reply.status == 0) {
            throw ModelUnavailable{"cannot reach the model at {}: {}", redact(url_), reply.failure};
        } else {
            const auto message =
                fmt::format("the model answered HTTP {}: {}", reply.status, complaint_in(reply, settings_.api_key));
            if (reply.status == 400 || reply.status == 413) throw Error{"{}", message};  // about this input alone
            throw ModelUnavailable{"{}", message};
        }
    }
}

}  // namespace reme
