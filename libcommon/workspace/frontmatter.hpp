#pragma once
#include <string>
#include <string_view>

#include "base/value.hpp"

namespace reme {

// The YAML between a note's opening lines of ---.
struct Frontmatter {
    Value fields;           // a map, or null if there is none
    std::size_t bytes = 0;  // that it takes up, with both lines of ---
    std::size_t lines = 0;
    std::string problem;  // why it is broken; `fields` then has the keys that can still be read

    const std::string& text(std::string_view key) const { return fields[key].text(); }

    // memory_tags and tags together.
    Strings tags() const;

    // The path in a field such as source_conversation: "[[session/dialog/a.jsonl]]".
    std::string link(std::string_view key) const;
};

// Whether a field is there for programs, and says nothing about the note's subject.
bool is_bookkeeping_field(std::string_view key);

// `path` is for the problem's message.
Frontmatter parse_frontmatter(std::string_view note, std::string_view path);

// The note with one top-level field set. Comments, order and all other lines stay as they are.
std::string with_field(std::string_view note, std::string_view key, const Value& value);

std::string without_field(std::string_view note, std::string_view key);

// The map's fields between lines of ---, leaving out null and empty ones.
std::string format_frontmatter(const Value& fields);

// What two spellings of one tag have in common.
std::string tag_key(std::string_view tag);

// At most three, with underscores for spaces, and without repeats or ones that hold no letter or digit.
Strings tidy_tags(const Strings& tags);

}  // namespace reme
