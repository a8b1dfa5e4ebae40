#include "config/assignment.hpp"

#include "base/error.hpp"
#include "base/json.hpp"

namespace reme {

Assignment parse_assignment(std::string_view argument) {
    const auto equals = argument.find('=');
    auto key = argument.substr(0, equals);
    for (int dashes = 0; dashes < 2 && key.starts_with('-'); ++dashes) key.remove_prefix(1);
    if (equals == std::string_view::npos || key.empty())
        throw Error{"'{}' is not of the form key=value", shorten(argument, 60)};
    return {std::string{key}, std::string{argument.substr(equals + 1)}};
}

Value typed_by_look(std::string_view text) {
    text = trim(text);
    const auto word = ascii_lower(text);
    if (word == "null" || word == "none") return {};
    if (word == "true" || word == "false") return word == "true";
    if (auto json = try_parse_json(text)) return std::move(*json);
    return text;
}

void assign(Value& map, std::string_view dotted_key, const Value& value) {
    const auto parts = split(dotted_key, '.');
    if (has(parts, "") || parts.size() > max_nesting) throw Error{"'{}' is not a valid key", shorten(dotted_key, 60)};
    const Value* level = &map;
    for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
        level = &(*level)[parts[i]];
        if (!level->is_null() && !level->is_map())
            throw Error{"cannot set {}: {} already has a value", dotted_key, parts[i]};
    }
    Value nested = value;
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) nested = Value::map({{*part, nested}});
    map.merge(nested);
}

}  // namespace reme
