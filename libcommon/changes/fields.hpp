#pragma once
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/json.hpp"
#include "statements/traits.hpp"

// Reading and writing the records that pass between the dream's stages.

namespace reme {

// An absent or null field is empty; one of another type is an error.
std::string text_field(const Value& record, std::string_view key);
const std::vector<Value>& list_field(const Value& record, std::string_view key);

// Which of the names the field holds, in any case.
std::size_t choice_index(const Value& record, std::string_view key, std::span<const std::string_view> names);

template <typename Enum>
Enum choice_field(const Value& record, std::string_view key, std::span<const std::string_view> names) {
    return static_cast<Enum>(choice_index(record, key, names));
}

std::optional<StatementKind> kind_field(const Value& record);

Value without_empty_fields(const Value& record);

// An error says which record it is about.
template <typename Item>
std::vector<Item> parse_each(const std::vector<JsonRecord>& records, Item (*parse)(const Value&)) {
    std::vector<Item> items;
    for (const auto& [record, place] : records) {
        try {
            items.push_back(parse(record));
        } catch (const Error& error) {
            throw Error{"{}: {}", place, error.what()};
        }
    }
    return items;
}

}  // namespace reme
