#include "base/base64.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/process.hpp"
#include "model/chat_api.hpp"
#include "model/endpoint.hpp"

namespace reme {
namespace {

constexpr int default_max_tokens = 16000;  // the API has no default

constexpr std::size_t max_union_types = 16;
constexpr std::size_t max_picture_bytes = (5 << 20) / 4 * 3;  // 5 MiB once it is Base64
constexpr std::size_t max_picture_side = 8000;

std::size_t union_types_in(const Value& schema) {
    std::size_t count = schema["type"].is_list() || schema.has("anyOf") ? 1 : 0;
    for (const auto& inner : schema.items()) count += union_types_in(inner);
    return count;
}

// An empty list says what a null does.
Value without_null_lists(Value schema) {
    if (schema["type"].texts() == Strings{"array", "null"}) schema.set("type", "array");
    for (auto& inner : schema.items()) inner = without_null_lists(std::move(inner));
    return schema;
}

// A screenshot of a long page is small in bytes. The sides of a PNG are at a fixed place.
bool has_long_side(const Image& image) {
    const auto side = [&](std::size_t at) {
        std::size_t pixels = 0;
        for (const char byte : image.bytes.substr(at, 4)) pixels = pixels << 8 | static_cast<unsigned char>(byte);
        return pixels;
    };
    return image.bytes.find("IHDR") == 12 && image.bytes.size() > 24 && std::max(side(16), side(20)) > max_picture_side;
}

Image within_limits(const Image& image) {
    if (image.bytes.size() <= max_picture_bytes && !has_long_side(image)) return image;
    if (!can_run("convert"))
        throw Error{
            "the picture is too large for Anthropic, and making it smaller takes ImageMagick: sudo apt install imagemagick"};
    const auto input = replace_all(image.media_type, "image/", "") + ":-[0]";
    auto result = run_process({"convert", input, "-auto-orient", "-resize", "2000x4000>", "-background", "white",
                               "-flatten", "-define", "jpeg:extent=3MB", "jpeg:-"},
                              image.bytes, 120);
    if (result.status != 0) throw Error{"the picture cannot be made smaller: {}", shorten(result.errors, 120)};
    return {"image/jpeg", std::move(result.output)};
}

Value anthropic_body(const ModelSettings& settings, const ModelRequest& request, ReplyFormat format) {
    const Value messages = Value::list_of(request.dialog(), [](const ChatMessage& message) {
        return Value::map({{"role", message.role}, {"content", anthropic_content(message)}});
    });
    Value body = Value::map({{"model", settings.name}, {"max_tokens", default_max_tokens}, {"messages", messages}});
    if (const auto instructions = request.instructions(); !instructions.empty()) body.set("system", instructions);
    add_parameters(settings, body);
    if (format == ReplyFormat::schema) {
        const Value schema =
            union_types_in(request.schema) > max_union_types ? without_null_lists(request.schema) : request.schema;
        const Value wanted = Value::map({{"type", "json_schema"}, {"schema", schema}});
        body.merge(Value::map({{"output_config", Value::map({{"format", wanted}})}}));
    }
    // Models from before structured output can be made to call a tool.
    if (format == ReplyFormat::object) {
        body.set("tools", Value::list({Value::map({{"name", "reply"}, {"input_schema", request.schema}})}));
        body.set("tool_choice", Value::map({{"type", "tool"}, {"name", "reply"}}));
    }
    return body;
}

std::optional<ModelReply> anthropic_reply(const Value& body) {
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
    Value blocks = Value::list_of(message.images, [](const Image& given) {
        const Image image = within_limits(given);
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
    return {v1_route_url(connection, "/messages"), headers, ReplyFormat::schema, anthropic_body, anthropic_reply};
}

}  // namespace reme
