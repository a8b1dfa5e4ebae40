#include "model/schema.hpp"

#include <fmt/core.h>

#include "base/json.hpp"

namespace reme {
namespace {

bool has_type(const Value& value, const std::string& type) {
    switch (value.kind()) {
        case Value::Kind::null: return type == "null";
        case Value::Kind::boolean: return type == "boolean";
        case Value::Kind::number: return type == "number" || (type == "integer" && value.integer());
        case Value::Kind::string: return type == "string";
        case Value::Kind::list: return type == "array";
        case Value::Kind::map: return type == "object";
    }
    return false;
}

}  // namespace

std::optional<std::string> schema_violation(const Value& value, const Value& schema, const std::string& place) {
    const Strings types = schema["type"].texts();
    if (!types.empty() &&
        std::none_of(types.begin(), types.end(), [&](const auto& type) { return has_type(value, type); }))
        return value.is_null() ? place + " is missing"
                               : fmt::format("{} must be of type {}", place, join(types, " or "));
    if (const Strings allowed = schema["enum"].texts(); !allowed.empty() && !has(allowed, value.text()))
        return fmt::format("{} must be one of {}", place, join(allowed, ", "));
    for (std::size_t i = 0; value.is_list() && i < value.items().size(); ++i)
        if (auto problem = schema_violation(value.items()[i], schema["items"], fmt::format("{}[{}]", place, i)))
            return problem;
    for (const auto& key : value.is_map() ? schema["properties"].keys() : Strings{})
        if (value.has(key) || has(schema["required"].texts(), key))
            if (auto problem = schema_violation(value[key], schema["properties"][key], "\"" + key + "\""))
                return problem;
    return std::nullopt;
}

std::string_view without_reasoning(std::string_view reply) {
    reply = trim(reply);
    // The opening tag may have been part of the prompt.
    for (const std::string_view closing : {"</think>", "</thinking>", "</thought>"})
        if (const auto end = reply.find(closing);
            end != std::string_view::npos && !reply.starts_with('{') && !reply.starts_with("```"))
            return trim(reply.substr(end + closing.size()));
    return reply;
}

std::optional<Value> json_in_reply(std::string_view reply) {
    const auto open = reply.find('{');
    const auto close = reply.rfind('}');
    if (open == std::string_view::npos || close == std::string_view::npos || close < open) return std::nullopt;
    return try_parse_json(reply.substr(open, close + 1 - open));
}

}  // namespace reme
