#pragma once
#include <optional>
#include <string>

#include "config/models.hpp"
#include "model/http.hpp"
#include "model/request.hpp"

namespace reme {

// How firmly JSON is asked for. The prompt gives the schema in any case.
enum class ReplyFormat : std::uint8_t { schema, object, text };

// One maker's form of requests and replies.
struct ChatApi {
    std::string url;
    Strings headers;
    ReplyFormat best_format = ReplyFormat::schema;
    Value (*body_for)(const ModelSettings&, const ModelRequest&, ReplyFormat) = nullptr;
    std::optional<ModelReply> (*reply_in)(const Value& body) = nullptr;  // nothing if it is no reply at all
};

ChatApi openai_api(const ModelSettings& settings);  // and the providers that follow it
ChatApi anthropic_api(const ModelSettings& settings);
ChatApi ollama_api(const ModelSettings& settings);

// What Anthropic's API and Claude Code have in common: a message's content, and a usage that counts the cache apart.
Value anthropic_content(const ChatMessage& message);
std::int64_t anthropic_input_tokens(const Value& usage);

// The setting parameters.thinking_enable, which each maker spells in its own way.
std::optional<bool> wants_thinking(const ModelSettings& settings);

// Puts the other parameters in the map.
void add_parameters(const ModelSettings& settings, Value& fields);

// Retries what may pass. It asks for a JSON schema, then for less if that is refused, and keeps to what worked.
class ChatEndpoint {
public:
    ChatEndpoint(ModelSettings settings, ChatApi api)
        : settings_{std::move(settings)}, api_{std::move(api)}, format_{api_.best_format} {}

    ModelReply operator()(const ModelRequest& request);

private:
    bool rename_limit(const HttpReply& refusal);

    ModelSettings settings_;
    ChatApi api_;
    ReplyFormat format_;
};

}  // namespace reme
