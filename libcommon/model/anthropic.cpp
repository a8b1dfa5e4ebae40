#include "base/base64.hpp"
#include "base/json.hpp"
#include "model/chat_api.hpp"
#include "model/endpoint.hpp"

namespace reme {
namespace {

constexpr int default_max_tokens = 16000;  // the API has no default

Value body_for(const ModelSettings& settings, const ModelRequest& request, ReplyFormat format) {
    const Value messages = Value::list_of(request.dialog(), [](const ChatMessage& message) {
        return Value::map({{"role", message.role}, {"content", anthropic_content(message)}});
    });
    Value body = Value::map({{"model", settings.name}, {"max_tokens", default_max_tokens}, {"messages", messages}});
    if (const auto instructions = request.instructions(); !instructions.empty()) body.set("system", instructions);
    add_parameters(settings, body);
    if (format == ReplyFormat::schema) {
        const Value wanted = Value::map({{"type", "json_schema"}, {"schema", request.schema}});
        body.merge(Value::map({{"output_config", Value::map({{"format", wanted}})}}));
    }
    // Models from before structured output can be made to call a tool.
    if (format == ReplyFormat::object) {
        body.set("tools", Value::list({Value::map({{"name", "reply"}, {"input_schema", request.schema}})}));
        body.set("tool_choice", Value::map({{"type", "tool"}, {"name", "reply"}}));
    }
    return body;
}

std::optional<ModelReply> reply_in(const Value& body) {
    if (!body["content"].is_list()) return std::nullopt;
    ModelReply reply{{}, anthropic_input_tokens(body["usage"]), body["usage"]["output_tokens"].integer().value_or(0)};
    for (const auto& block : body["content"].items())
        if (block["type"].text() == "text") reply.text += block["text"].text();
    for (const auto& block : body["content"].items())
        if (block["type"].text() == "tool_use") reply.text = to_json(block["input"]);

    const auto& reason = body["stop_reason"].text();
    if (reason == "refusal") reply.ending = ModelReply::Ending::declined;
    if (reason == "max_tokens" || reason == "model_context_window_exceeded" || reason == "schema_enforcement_failed")
        reply.ending = ModelReply::Ending::cut_short;
    return reply;
}

}  // namespace

Value anthropic_content(const ChatMessage& message) {
    if (message.images.empty()) return message.content;
    Value blocks = Value::list_of(message.images, [](const Image& image) {
        const Value source =
            Value::map({{"type", "base64"}, {"media_type", image.media_type}, {"data", to_base64(image.bytes)}});
        return Value::map({{"type", "image"}, {"source", source}});
    });
    blocks.push(Value::map({{"type", "text"}, {"text", message.content}}));
    return blocks;
}

std::int64_t anthropic_input_tokens(const Value& usage) {
    std::int64_t tokens = 0;
    for (const char* kind : {"input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"})
        tokens += usage[kind].integer().value_or(0);
    return tokens;
}

ChatApi anthropic_api(const ModelSettings& settings) {
    const Connection& connection = settings.connection;
    Strings headers{"anthropic-version: 2023-06-01"};
    if (!connection.api_key.empty()) headers.push_back("x-api-key: " + connection.api_key);
    return {v1_route_url(connection, "/messages"), headers, ReplyFormat::schema, body_for, reply_in};
}

}  // namespace reme
