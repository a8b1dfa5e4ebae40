#pragma once
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reme {

using Strings = std::vector<std::string>;

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
inline bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
inline bool is_alpha(char c) { return is_upper(c) || is_lower(c); }
inline bool is_alnum(char c) { return is_alpha(c) || is_digit(c); }
inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// As find, but quick in a long text: find stops at every byte that equals the first one wanted.
std::size_t find_long(std::string_view text, std::string_view part, std::size_t from = 0);

template <typename Items, typename Item>
bool has(const Items& items, const Item& item) {
    return std::find(items.begin(), items.end(), item) != items.end();
}

template <typename Item>
void add_once(std::vector<Item>& items, const Item& item) {
    if (!has(items, item)) items.push_back(item);
}

// For an enum and the array of its names, in the same order. Nothing for a name that is not there.
template <typename Enum, typename Names>
std::optional<Enum> enum_named(const Names& names, std::string_view name) {
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt : std::optional{static_cast<Enum>(found - names.begin())};
}

// Empty for none.
template <typename Enum, typename Names>
std::string name_in(const Names& names, std::optional<Enum> value) {
    return value ? std::string{names[static_cast<std::size_t>(*value)]} : "";
}

std::string_view trim(std::string_view text, std::string_view characters = " \t\n\v\f\r");
std::string ascii_lower(std::string_view text);

// Keeps empty parts. The views point into the input.
std::vector<std::string_view> split(std::string_view text, char separator);

// Like split at newlines, but a final newline ends the last line and does not start another.
std::vector<std::string_view> split_lines(std::string_view text);

// Lines first..last (from 1, inclusive, clamped) with no final newline.
std::string_view line_range(std::string_view text, std::size_t first, std::size_t last);

// Pieces of at most `bytes`, cut at a line or a space where there is one, and never inside a character.
std::vector<std::string_view> split_by_size(std::string_view text, std::size_t bytes);

std::string join(const Strings& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// Trimmed, with each run of white space or control characters as one space.
std::string one_line(std::string_view text);

// One line of at most about `bytes`, cut at a word where possible and marked with an ellipsis.
std::string shorten(std::string_view text, std::size_t bytes);

// "1 note", "2 notes".
std::string counted(std::size_t count, std::string_view noun);

// The whole text must be the number.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);

}  // namespace reme
