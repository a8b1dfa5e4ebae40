#pragma once
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace reme {

// A JSON or YAML document, for the edges of the program. The parsers' own headers are slow to compile, so only
// json.cpp and yaml.cpp include them. A map keeps its order, and a number its spelling (1.10 stays 1.10).
class Value {
public:
    enum class Kind : std::uint8_t { null, boolean, number, string, list, map };

    Value();
    Value(bool flag);
    // Systems differ in which of these are std::size_t and std::int64_t.
    Value(int number);
    Value(long number);
    Value(long long number);
    Value(unsigned number);
    Value(unsigned long number);
    Value(unsigned long long number);
    Value(double number);
    Value(const char* text);
    Value(std::string_view text);
    Value(std::string text);
    Value(const Strings& texts);
    Value(Kind kind, std::string spelling);
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    static Value list(std::initializer_list<Value> items = {});
    static Value map(std::initializer_list<std::pair<std::string_view, Value>> entries = {});

    // The list of what `convert` makes of each item.
    template <typename Items, typename Convert>
    static Value list_of(const Items& items, Convert convert) {
        Value result = list();
        for (const auto& item : items) result.push(convert(item));
        return result;
    }

    Kind kind() const { return kind_; }
    bool is_null() const { return kind_ == Kind::null; }
    bool is_string() const { return kind_ == Kind::string; }
    bool is_list() const { return kind_ == Kind::list; }
    bool is_map() const { return kind_ == Kind::map; }

    // A scalar as it was spelt; empty for null, a list or a map.
    const std::string& text() const { return text_; }

    // These read a scalar's text whatever its kind, so "8" from the environment is a number.
    std::optional<bool> boolean() const;
    std::optional<std::int64_t> integer() const { return parse_integer(text_); }
    std::optional<double> number() const { return parse_number(text_); }

    // The text of each scalar in a list, or of this one scalar. Empty texts are left out.
    Strings texts() const;

    // A list's items, or a map's values in the order of keys().
    const std::vector<Value>& items() const { return items_; }
    std::vector<Value>& items() { return items_; }
    const Strings& keys() const { return keys_; }

    // Null if this is not a map or lacks the key.
    const Value& operator[](std::string_view key) const;
    bool has(std::string_view key) const;

    void push(Value item);
    Value& set(std::string_view key, Value value);

    // A copy of a map.
    Value without(std::string_view key) const;

    // For parsers: does not look for the key first. Of repeated keys the last one counts.
    void append(std::string key, Value value);

    // Maps merge key by key, with `over` winning; anything else is replaced whole.
    void merge(const Value& over);

private:
    std::optional<std::size_t> find(std::string_view key) const;

    Kind kind_ = Kind::null;
    std::string text_;
    Strings keys_;
    std::vector<Value> items_;
};

// How deep a document may nest.
constexpr std::size_t max_nesting = 100;

}  // namespace reme
