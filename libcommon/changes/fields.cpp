#include "changes/fields.hpp"

namespace reme {

std::string text_field(const Value& record, std::string_view key) {
    const Value& value = record[key];
    if (value.is_list() || value.is_map()) throw Error{"\"{}\" must be text", key};
    return value.text();
}

const std::vector<Value>& list_field(const Value& record, std::string_view key) {
    const Value& value = record[key];
    if (!value.is_list() && !value.is_null()) throw Error{"\"{}\" must be a list", key};
    return value.items();
}

std::size_t choice_index(const Value& record, std::string_view key, std::span<const std::string_view> names) {
    const auto given = text_field(record, key);
    for (std::size_t i = 0; i < names.size(); ++i)
        if (ascii_lower(names[i]) == ascii_lower(given)) return i;
    throw Error{"\"{}\" must be one of {}, not '{}'", key, join(Strings(names.begin(), names.end()), ", "),
                shorten(given, 30)};
}

std::optional<StatementKind> kind_field(const Value& record) {
    return record["kind"].is_null() ? std::nullopt
                                    : std::optional{choice_field<StatementKind>(record, "kind", kind_names)};
}

Value without_empty_fields(const Value& record) {
    Value kept = Value::map();
    for (const auto& key : record.keys())
        if (!record[key].text().empty() || !record[key].items().empty()) kept.append(key, record[key]);
    return kept;
}

}  // namespace reme
