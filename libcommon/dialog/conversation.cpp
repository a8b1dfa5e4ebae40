#include "dialog/conversation.hpp"

#include <cstring>
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/pattern.hpp"
#include "workspace/names.hpp"

namespace reme {

std::optional<Value> parse_leniently(std::string_view text) {
    static const Pattern escape{R"((?i)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2}))"};
    if (auto value = try_parse_json(text)) return value;
    return try_parse_json(escape.replace(decode_text(std::string{text}), [](const Pattern::Groups& found) {
        return found[1].empty() ? std::string{found[0]} : "";
    }));
}

bool holds(std::string_view line, std::string_view word) { return find_long(line, word) != std::string_view::npos; }

std::string text_in(const Value& content) {
    Strings parts{content.text()};
    for (const auto& block : content.items())
        if (has(Strings{"text", "input_text"}, ascii_lower(block["type"].text())))
            parts.push_back(block["text"].text());
    std::erase(parts, "");
    return join(parts, "\n\n");
}

std::string session_named(std::string_view prefix, std::string_view id) {
    auto name = fmt::format("{}-{}", prefix, id);
    return name.size() <= 120 && is_file_name(name) ? name : fmt::format("{}-{}", prefix, hash_id({id}));
}

std::optional<Message> spoken_message(Role role, const std::string& id, const Value& content, const Value& time,
                                      const Clock& clock) {
    Value record = Value::map({{"id", id}, {"role", role_name(role)}, {"content", content}, {"created_at", time}});
    std::vector<Message> read;
    try {
        read = read_messages({{record, ""}}, clock);
    } catch (const Error&) {
        read = read_messages({{record.without("created_at"), ""}}, clock);
    }
    return read.empty() ? std::nullopt : std::optional{std::move(read.front())};
}

}  // namespace reme
