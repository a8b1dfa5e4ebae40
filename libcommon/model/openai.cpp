#include "model/openai.hpp"

#include "base/json.hpp"
#include "model/endpoint.hpp"

namespace reme {
namespace {

bool refuses_format(const HttpReply& reply) {
    const auto text = ascii_lower(reply.body);
    return (reply.status == 400 || reply.status == 422) &&
           (contains(text, "response_format") || contains(text, "schema") || contains(text, "json_object"));
}

ModelReply completion_in(const HttpReply& reply, const Connection& connection) {
    const Value body = try_parse_json(reply.body).value_or(Value{});
    if (body["choices"].items().empty())
        throw ModelUnavailable{"the model's endpoint sent no chat completion: {}", complaint_in(reply, connection)};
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
    : settings_{std::move(settings)}, url_{route_url(settings_.connection, "/chat/completions")} {}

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
    const Connection& connection = settings_.connection;
    for (;; format_ = format_ == Format::schema ? Format::object : Format::text) {
        const HttpReply reply = post_patiently(connection, url_, bearer_headers(connection), body_for(request));
        if (reply.status / 100 == 2) return completion_in(reply, connection);
        if (format_ == Format::text || !refuses_format(reply)) throw_failure(reply, connection, url_);
    }
}

}  // namespace reme
