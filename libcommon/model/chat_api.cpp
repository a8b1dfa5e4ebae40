#include "model/chat_api.hpp"

#include "base/json.hpp"
#include "model/endpoint.hpp"

namespace reme {

std::optional<bool> wants_thinking(const ModelSettings& settings) {
    return settings.parameters["thinking_enable"].boolean();
}

void add_parameters(const ModelSettings& settings, Value& fields) {
    for (const auto& key : settings.parameters.keys())
        if (key != "thinking_enable" && !settings.parameters[key].is_null()) fields.set(key, settings.parameters[key]);
}

// OpenAI's reasoning models refuse max_tokens, and many servers like OpenAI's know nothing else.
bool ChatEndpoint::rename_limit(const HttpReply& refusal) {
    const Value limit = settings_.parameters["max_tokens"];
    if (limit.is_null() || !contains(refusal.body, "max_completion_tokens")) return false;
    settings_.parameters.set("max_completion_tokens", limit);
    settings_.parameters.set("max_tokens", {});
    return true;
}

ModelReply ChatEndpoint::operator()(const ModelRequest& request) {
    const Connection& connection = settings_.connection;
    for (ReplyFormat format = request.schema.is_null() ? ReplyFormat::text : format_;;) {
        const HttpReply reply =
            post_patiently(connection, api_.url, api_.headers, to_json(api_.body_for(settings_, request, format)));
        if (reply.status / 100 == 2) {
            auto answer = api_.reply_in(try_parse_json(reply.body).value_or(Value{}));
            if (!answer)
                throw ModelUnavailable{"the model's endpoint sent no chat completion: {}",
                                       complaint_in(reply, connection)};
            if (!request.schema.is_null()) format_ = format;
            return std::move(*answer);
        }
        // Servers word a refusal of the format in too many ways to tell it from others.
        const bool refused = (reply.status == 400 || reply.status == 422) && !is_about_length(reply);
        if (refused && rename_limit(reply)) continue;
        if (!refused || is_about_setup(reply) || is_about_content(reply) || format == ReplyFormat::text)
            throw_failure(reply, connection, api_.url);
        format = format == ReplyFormat::schema ? ReplyFormat::object : ReplyFormat::text;
    }
}

}  // namespace reme
