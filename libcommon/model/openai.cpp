#include "base/base64.hpp"
#include "model/chat_api.hpp"
#include "model/endpoint.hpp"

namespace reme {
namespace {

using Backend = ModelSettings::Backend;

Value openai_message(const ChatMessage& message) {
    Value parts = Value::list({Value::map({{"type", "text"}, {"text", message.content}})});
    for (const auto& image : message.images) {
        const auto url = fmt::format("data:{};base64,{}", image.media_type, to_base64(image.bytes));
        parts.push(Value::map({{"type", "image_url"}, {"image_url", Value::map({{"url", url}})}}));
    }
    return Value::map({{"role", message.role}, {"content", message.images.empty() ? Value{message.content} : parts}});
}

Value openai_body(const ModelSettings& settings, const ModelRequest& request, ReplyFormat format) {
    Value body = Value::map({{"model", settings.name}, {"messages", Value::list_of(request.messages, openai_message)}});
    if (format == ReplyFormat::object) body.set("response_format", Value::map({{"type", "json_object"}}));
    if (format == ReplyFormat::schema) {
        const Value schema = Value::map({{"name", request.task}, {"strict", true}, {"schema", request.schema}});
        body.set("response_format", Value::map({{"type", "json_schema"}, {"json_schema", schema}}));
    }
    const auto thinking = wants_thinking(settings);
    // Some Qwen models think unless told not to, and then refuse a call that does not stream.
    if (settings.backend == Backend::dashscope) body.set("enable_thinking", thinking.value_or(false));
    if (thinking && (settings.backend == Backend::deepseek || settings.backend == Backend::moonshot))
        body.set("thinking", Value::map({{"type", *thinking ? "enabled" : "disabled"}}));
    add_parameters(settings, body);
    return body;
}

std::optional<ModelReply> openai_reply(const Value& body) {
    if (body["choices"].items().empty()) return std::nullopt;
    const Value& choice = body["choices"].items().front();
    const Value& content = choice["message"]["content"];
    const Value& usage = body["usage"];
    ModelReply reply{content.text(), usage["prompt_tokens"].integer().value_or(0),
                     usage["completion_tokens"].integer().value_or(0)};
    // xAI and Gemini count reasoning in the total alone.
    reply.output_tokens =
        std::max(reply.output_tokens, usage["total_tokens"].integer().value_or(0) - reply.input_tokens);
    for (const auto& part : content.items())
        if (!part.has("type") || part["type"].text() == "text") reply.text += part["text"].text();

    const auto& reason = choice["finish_reason"].text();
    const auto& refusal = choice["message"]["refusal"].text();
    if (reason == "length") reply.ending = ModelReply::Ending::cut_short;
    // Gemini adds the cause, as in "content_filter: PROHIBITED_CONTENT".
    if (reason.starts_with("content_filter") || !refusal.empty()) {
        reply.ending = ModelReply::Ending::declined;
        reply.text = refusal.empty() ? "its content filter stopped the reply" : refusal;
    }
    return reply;
}

}  // namespace

ChatApi openai_api(const ModelSettings& settings) {
    return {route_url(settings.connection, "/chat/completions"), bearer_headers(settings.connection),
            settings.backend == Backend::deepseek ? ReplyFormat::object : ReplyFormat::schema, openai_body,
            openai_reply};
}

}  // namespace reme
