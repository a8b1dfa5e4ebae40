#include "base/base64.hpp"
#include "model/chat_api.hpp"
#include "model/endpoint.hpp"

// Ollama's own route, since the one like OpenAI's cannot raise a context of 4,096 tokens and drops what does not fit.

namespace reme {
namespace {

Value ollama_message(const ChatMessage& message) {
    Value record = Value::map({{"role", message.role}, {"content", message.content}});
    if (!message.images.empty())
        record.set("images", Value::list_of(message.images, [](const Image& image) { return to_base64(image.bytes); }));
    return record;
}

Value ollama_body(const ModelSettings& settings, const ModelRequest& request, ReplyFormat format) {
    Value body = Value::map({{"model", settings.name},
                             {"messages", Value::list_of(request.messages, ollama_message)},
                             {"stream", false},
                             {"truncate", false}});
    if (format != ReplyFormat::text) body.set("format", format == ReplyFormat::schema ? request.schema : "json");
    if (const auto thinking = wants_thinking(settings)) body.set("think", *thinking);

    // With no limit, a small model that repeats itself never ends.
    Value options = Value::map({{"num_ctx", settings.context_tokens}, {"num_predict", settings.context_tokens / 2}});
    Value parameters = Value::map();
    add_parameters(settings, parameters);
    for (const auto& key : parameters.keys()) {
        if (key == "options")
            options.merge(parameters[key]);
        else
            (key == "think" || key == "keep_alive" ? body : options)
                .set(key == "max_tokens" ? "num_predict" : key, parameters[key]);
    }
    body.set("options", options);
    return body;
}

std::optional<ModelReply> ollama_reply(const Value& body) {
    if (!body["message"].is_map()) return std::nullopt;
    return ModelReply{
        body["message"]["content"].text(), body["prompt_eval_count"].integer().value_or(0),
        body["eval_count"].integer().value_or(0),
        body["done_reason"].text() == "length" ? ModelReply::Ending::cut_short : ModelReply::Ending::complete};
}

}  // namespace

ChatApi ollama_api(const ModelSettings& settings) {
    return {ollama_route_url(settings.connection, "/chat"), bearer_headers(settings.connection), ReplyFormat::schema,
            ollama_body, ollama_reply};
}

}  // namespace reme
