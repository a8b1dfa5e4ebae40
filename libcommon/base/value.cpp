#include "base/value.hpp"

#include <fmt/core.h>

namespace reme {

Value::Value() = default;
Value::Value(bool flag) : Value{Kind::boolean, flag ? "true" : "false"} {}
Value::Value(int number) : Value{Kind::number, std::to_string(number)} {}
Value::Value(long number) : Value{Kind::number, std::to_string(number)} {}
Value::Value(long long number) : Value{Kind::number, std::to_string(number)} {}
Value::Value(unsigned number) : Value{Kind::number, std::to_string(number)} {}
Value::Value(unsigned long number) : Value{Kind::number, std::to_string(number)} {}
Value::Value(unsigned long long number) : Value{Kind::number, std::to_string(number)} {}
Value::Value(double number) : Value{Kind::number, fmt::format("{}", number)} {}
Value::Value(const char* text) : Value{Kind::string, text} {}
Value::Value(std::string_view text) : Value{Kind::string, std::string{text}} {}
Value::Value(std::string text) : Value{Kind::string, std::move(text)} {}
Value::Value(const Strings& texts) : kind_{Kind::list}, items_(texts.begin(), texts.end()) {}
Value::Value(Kind kind, std::string spelling) : kind_{kind}, text_{std::move(spelling)} {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value Value::list(std::initializer_list<Value> items) {
    Value result{Kind::list, {}};
    result.items_ = items;
    return result;
}

Value Value::map(std::initializer_list<std::pair<std::string_view, Value>> entries) {
    Value result{Kind::map, {}};
    for (const auto& [key, value] : entries) result.append(std::string{key}, value);
    return result;
}

std::optional<bool> Value::boolean() const {
    const auto word = ascii_lower(text_);
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
    return std::nullopt;
}

Strings Value::texts() const {
    Strings texts;
    if (!text_.empty()) texts.push_back(text_);
    for (const auto& item : items_)
        if (is_list() && !item.text_.empty()) texts.push_back(item.text_);
    return texts;
}

std::optional<std::size_t> Value::find(std::string_view key) const {
    for (std::size_t i = keys_.size(); i-- > 0;)
        if (keys_[i] == key) return i;
    return std::nullopt;
}

const Value& Value::operator[](std::string_view key) const {
    static const Value absent;
    const auto place = find(key);
    return place ? items_[*place] : absent;
}

bool Value::has(std::string_view key) const { return find(key).has_value(); }

void Value::push(Value item) { items_.push_back(std::move(item)); }

Value& Value::set(std::string_view key, Value value) {
    if (!is_map()) *this = map();
    if (const auto place = find(key)) return items_[*place] = std::move(value);
    append(std::string{key}, std::move(value));
    return items_.back();
}

void Value::append(std::string key, Value value) {
    keys_.push_back(std::move(key));
    items_.push_back(std::move(value));
}

Value Value::without(std::string_view key) const {
    Value rest = map();
    for (std::size_t i = 0; i < keys_.size(); ++i)
        if (keys_[i] != key) rest.append(keys_[i], items_[i]);
    return rest;
}

void Value::merge(const Value& over) {
    if (!is_map() || !over.is_map()) {
        *this = over;
        return;
    }
    for (std::size_t i = 0; i < over.keys_.size(); ++i) {
        if (const auto place = find(over.keys_[i]))
            items_[*place].merge(over.items_[i]);
        else
            append(over.keys_[i], over.items_[i]);
    }
}

}  // namespace reme
