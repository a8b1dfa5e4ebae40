#include "workspace/frontmatter.hpp"

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "base/yaml.hpp"

namespace reme {
namespace {

constexpr std::size_t max_frontmatter_bytes = 1 << 20;

struct Fence {
    bool opened = false;
    std::size_t begin = 0;  // of the YAML
    std::size_t end = 0;
    std::size_t after = 0;  // the closing line; 0 if there is none
};

Fence find_fence(std::string_view note) {
    Fence fence;
    for (std::size_t at = 0; at < note.size();) {
        const std::size_t next = std::min(note.find('\n', at), note.size() - 1) + 1;
        const auto line = note.substr(at, next - at);
        const bool dashes = line.starts_with("---") && trim(line).size() == 3;
        if (at == 0 && !dashes) break;
        if (at == 0) fence = {true, next};
        if (at > 0 && dashes) return {true, fence.begin, at, next};
        at = next;
    }
    return fence;
}

// One top-level key with the lines of its value.
struct Entry {
    std::string_view key;
    std::size_t begin;
    std::size_t end;
};

std::vector<Entry> entries_of(std::string_view yaml) {
    std::vector<Entry> entries;
    std::size_t at = 0;
    for (const auto line : split_lines(yaml)) {
        const std::size_t next = at + line.size() + 1;
        if (!trim(line).empty() && !line.starts_with('#')) {
            if (!is_space(line[0]) && line[0] != '-' && contains(line, ":"))
                entries.push_back({trim(line.substr(0, line.find(':')), " \t\"'"), at, next});
            else if (!entries.empty())
                entries.back().end = next;
        }
        at = next;
    }
    return entries;
}

std::string line_for(std::string_view key, const Value& value) {
    const bool plain =
        !key.empty() && std::all_of(key.begin(), key.end(), [](char c) { return is_alnum(c) || c == '_'; });
    return fmt::format("{}: {}\n", plain ? std::string{key} : to_yaml(key), to_yaml(value));
}

// Reads each key by itself, so that one unquoted colon does not cost the others.
Value salvage(std::string_view yaml) {
    Value fields = Value::map();
    for (const auto& [key, begin, end] : entries_of(yaml)) {
        const auto entry = yaml.substr(begin, end - begin);
        try {
            fields.append(std::string{key}, parse_yaml(entry, {})[key]);
        } catch (const Error&) {
            fields.append(std::string{key}, one_line(entry.substr(entry.find(':') + 1)));
        }
    }
    return fields;
}

}  // namespace

Strings Frontmatter::tags() const {
    Strings tags = fields["memory_tags"].texts();
    for (const auto& listed : fields["tags"].texts())
        for (const auto tag : split(listed, ','))
            if (!trim(tag, " #").empty()) add_once(tags, std::string{trim(tag, " #")});
    return tags;
}

std::string Frontmatter::link(std::string_view key) const {
    const Value* value = &fields[key];
    while (value->is_list() && !value->items().empty()) value = &value->items().front();  // [[x]] without quotes
    return std::string{trim(value->text(), "[] ")};
}

bool is_bookkeeping_field(std::string_view key) {
    return key == "session_id" || key == "source_conversation" || key == "schema_version" || key == "written_through" ||
           key == "started_at" || key == "engine" || key == "source_hash" || key == "note_hash" || key == "is_full";
}

Frontmatter parse_frontmatter(std::string_view note, std::string_view path) {
    Frontmatter frontmatter;
    const Fence fence = find_fence(note);
    if (!fence.opened) return frontmatter;
    const auto yaml = note.substr(fence.begin, fence.after == 0 ? 200 : fence.end - fence.begin);
    if (fence.after == 0 || yaml.size() > max_frontmatter_bytes) {
        if (const auto entries = entries_of(yaml); !entries.empty() && entries.front().begin == 0)
            frontmatter.problem =
                fmt::format("{}:1: the frontmatter is {}", path,
                            fence.after == 0 ? "never closed; end it with a line of ---" : "larger than 1 MiB");
        return frontmatter;
    }
    try {
        frontmatter.fields = parse_yaml(yaml, path, 2);
    } catch (const Error& error) {
        frontmatter.problem = error.what();
        frontmatter.fields = salvage(yaml);
    }
    if (!frontmatter.fields.is_null() && frontmatter.fields.keys().empty() && trim(yaml) != "{}")
        return {};  // prose between two rules
    frontmatter.bytes = fence.after;
    frontmatter.lines = static_cast<std::size_t>(std::count(yaml.begin(), yaml.end(), '\n')) + 2;
    return frontmatter;
}

std::string with_field(std::string_view note, std::string_view key, const Value& value) {
    const auto line = line_for(key, value);
    const Frontmatter old = parse_frontmatter(note, {});
    if (old.bytes == 0) return fmt::format("---\n{}---\n\n{}", line, note);
    const auto has_it = [&](const Value& fields) { return fields.has(key) && to_yaml(fields[key]) == to_yaml(value); };
    if (has_it(old.fields)) return std::string{note};

    const Fence fence = find_fence(note);
    const auto yaml = note.substr(fence.begin, fence.end - fence.begin);
    const bool is_flow = trim(yaml).starts_with('{');
    const auto entries = entries_of(yaml);
    const auto entry = std::find_if(entries.rbegin(), entries.rend(), [&](const Entry& one) { return one.key == key; });
    auto edited = entry == entries.rend()
                      ? std::string{note}.insert(fence.end, line)
                      : std::string{note}.replace(fence.begin + entry->begin, entry->end - entry->begin, line);
    if (!is_flow && (!old.problem.empty() || has_it(parse_frontmatter(edited, {}).fields))) return edited;

    // One line will not do where the keys are indented, or in braces.
    Value fields = old.fields.is_map() ? old.fields : Value::map();
    fields.set(key, value);
    return std::string{note}.replace(fence.begin, yaml.size(),
                                     is_flow ? to_yaml(fields) + "\n" : to_yaml_document(fields));
}

std::string without_field(std::string_view note, std::string_view key) {
    const Frontmatter old = parse_frontmatter(note, {});
    std::string result{note};
    if (!old.fields.has(key)) return result;
    const Fence fence = find_fence(note);
    const auto yaml = note.substr(fence.begin, fence.end - fence.begin);
    if (trim(yaml).starts_with('{'))
        return result.replace(fence.begin, yaml.size(), to_yaml(old.fields.without(key)) + "\n");
    const auto entries = entries_of(yaml);
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry)
        if (entry->key == key) result.erase(fence.begin + entry->begin, entry->end - entry->begin);
    constexpr std::string_view emptied = "---\n---\n";
    return result.starts_with(emptied)
               ? result.substr(std::min(result.find_first_not_of('\n', emptied.size()), result.size()))
               : result;
}

std::string format_frontmatter(const Value& fields) {
    std::string text = "---\n";
    for (const auto& key : fields.keys())
        if (const Value& value = fields[key]; value.is_list() || value.is_map() || !value.text().empty())
            text += line_for(key, value);
    return text + "---\n";
}

std::string tag_key(std::string_view tag) { return replace_all(fold(one_line(trim(tag, "#"))), " ", "_"); }

Strings tidy_tags(const Strings& tags) {
    Strings tidy;
    Strings seen;
    for (const auto& given : tags) {
        auto tag = replace_all(one_line(given), " ", "_");
        bool has_word = false;
        for (std::size_t at = 0; at < tag.size() && !has_word;) has_word = is_word_character(next_character(tag, at));
        if (!has_word || character_count(tag) > 64 || has(seen, fold(tag)) || tidy.size() == 3) continue;
        seen.push_back(fold(tag));
        tidy.push_back(std::move(tag));
    }
    return tidy;
}

}  // namespace reme
