#include "base/yaml.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/unicode.hpp"

namespace reme {
namespace {

// Aliases can make a small file expand without end.
constexpr std::size_t max_alias_bytes = 16 << 20;

std::size_t weight_of(const Value& value, std::size_t depth, const YAML::Mark& mark) {
    if (depth > max_nesting) throw YAML::ParserException{mark, "nested too deep"};
    std::size_t weight = sizeof value + value.text().size();
    for (const auto& key : value.keys()) weight += key.size();
    for (const auto& item : value.items()) weight += weight_of(item, depth + 1, mark);
    return weight;
}

Value plain_scalar(const std::string& text) {
    if (Value{text}.boolean()) return {Value::Kind::boolean, text};
    const bool leading_zero = text.size() > 1 && text[0] == '0' && is_digit(text[1]);
    if (!leading_zero && parse_number(text)) return {Value::Kind::number, text};
    return text;
}

Value with_merges(Value map) {
    if (!map.has("<<")) return map;
    const Value& merged = map["<<"];
    Value result = Value::map();
    for (std::size_t i = 0; i < map.keys().size(); ++i)
        if (map.keys()[i] != "<<") result.set(map.keys()[i], map.items()[i]);
    for (const Value& parent : merged.is_list() ? merged.items() : std::vector<Value>(1, merged))
        for (const auto& key : parent.keys())
            if (!result.has(key)) result.set(key, parent[key]);
    return result;
}

class YamlBuilder : public YAML::EventHandler {
public:
    YamlBuilder(std::size_t first_line, KeyLines* lines) : first_line_{first_line}, lines_{lines} {}

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add({}, anchor, mark); }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        alias_bytes_ += weight_of(anchors_[anchor], open_.size(), mark);
        if (alias_bytes_ > max_alias_bytes) throw YAML::ParserException{mark, "its aliases expand too far"};
        add(anchors_[anchor], YAML::NullAnchor, mark);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        add(tag == "?" ? plain_scalar(text) : Value{text}, anchor, mark);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Value::list(), anchor, mark);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Value::map(), anchor, mark);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

    Value result;

private:
    struct Open {
        Value value;
        YAML::anchor_t anchor;
        YAML::Mark mark;
        bool awaits_value = false;
    };

    void open(Value container, YAML::anchor_t anchor, const YAML::Mark& mark) {
        if (open_.size() == max_nesting) throw YAML::ParserException{mark, "nested too deep"};
        open_.push_back({std::move(container), anchor, mark});
    }

    void close() {
        Open done = std::move(open_.back());
        open_.pop_back();
        add(with_merges(std::move(done.value)), done.anchor, done.mark);
    }

    void add(Value value, YAML::anchor_t anchor, const YAML::Mark& mark) {
        if (++values_ > max_values)
            throw YAML::ParserException{mark, fmt::format("it holds more than {} values", max_values)};
        if (anchor != YAML::NullAnchor) anchors_[anchor] = value;
        if (open_.empty()) {
            result = std::move(value);
            return;
        }
        Open& parent = open_.back();
        if (parent.value.is_list()) {
            parent.value.push(std::move(value));
        } else if (std::exchange(parent.awaits_value, !parent.awaits_value)) {
            parent.value.items().back() = std::move(value);
        } else {
            parent.value.append(value.text(), {});
            note_line(mark);
        }
    }

    void note_line(const YAML::Mark& mark) {
        if (lines_ == nullptr) return;
        Strings path;
        for (const auto& level : open_)
            if (!level.value.keys().empty()) path.push_back(level.value.keys().back());
        (*lines_)[join(path, ".")] = first_line_ + static_cast<std::size_t>(mark.line);
    }

    std::size_t first_line_;
    KeyLines* lines_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Value> anchors_;
    std::size_t values_ = 0;
    std::size_t alias_bytes_ = 0;
};

bool needs_escape(char32_t c) {
    return c < ' ' || (c >= 0x7f && c <= 0xa0) || c == 0x2028 || c == 0x2029 || c == 0xfeff || c == 0xfffe ||
           c == 0xffff;
}

// yaml-cpp's emitter leaves 007, true and dates bare, so the quoting is ours.
std::string scalar_text(const std::string& text, std::string_view reserved) {
    std::string quoted = "\"";
    for (std::size_t at = 0; at < text.size();) {
        const char32_t c = next_character(text, at);
        if (c == '"' || c == '\\') quoted += '\\';
        if (needs_escape(c))
            quoted += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
        else
            append_character(quoted, c == invalid_character ? U'\ufffd' : c);
    }
    const auto word = ascii_lower(text);
    const bool bare = !text.empty() && (is_alpha(text[0]) || !is_ascii(text[0])) && quoted.substr(1) == text &&
                      !text.ends_with(' ') && !text.ends_with(':') && !contains(text, ": ") && !contains(text, " #") &&
                      text.find_first_of(reserved) == std::string::npos && !Value{text}.boolean() && word != "null" &&
                      word != "y" && word != "n";
    return bare ? text : quoted + '"';
}

std::string flow_text(const Value& value, std::string_view reserved) {
    if (value.is_null()) return "null";
    if (value.is_string()) return scalar_text(value.text(), reserved);
    if (!value.is_list() && !value.is_map()) return value.text();
    constexpr std::string_view in_flow = ",[]{}:?";
    Strings parts;
    for (std::size_t i = 0; i < value.items().size(); ++i)
        parts.push_back((value.is_map() ? scalar_text(value.keys()[i], in_flow) + ": " : "") +
                        flow_text(value.items()[i], in_flow));
    return value.is_map() ? fmt::format("{{{}}}", join(parts, ", ")) : fmt::format("[{}]", join(parts, ", "));
}

}  // namespace

Value parse_yaml(std::string_view text, std::string_view source, std::size_t first_line, KeyLines* lines) {
    // Without an end mark, yaml-cpp lets a quote that is never closed run to the end.
    std::istringstream input{std::string{text} + (text.ends_with('\n') ? "...\n" : "\n...\n")};
    YamlBuilder builder{first_line, lines};
    try {
        YAML::Parser{input}.HandleNextDocument(builder);
    } catch (const YAML::Exception& error) {
        const auto line = first_line + static_cast<std::size_t>(std::max(error.mark.line, 0));
        const auto last = first_line + std::max<std::size_t>(split_lines(text).size(), 1) - 1;
        throw Error{"{}:{}: not valid YAML: {}", source, std::min(line, last),
                    error.msg == YAML::ErrorMsg::DOC_IN_SCALAR ? "a quote is never closed" : error.msg};
    }
    return std::move(builder.result);
}

std::string to_yaml(const Value& value) { return flow_text(value, {}); }

std::string to_yaml_document(const Value& map) {
    std::string text;
    for (std::size_t i = 0; i < map.items().size(); ++i) {
        const Value& item = map.items()[i];
        const auto lead = map.is_map() ? to_yaml(map.keys()[i]) + ":" : "-";
        if (item.items().empty()) {
            text += fmt::format("{} {}\n", lead, to_yaml(item));
            continue;
        }
        const auto inner = to_yaml_document(item);
        text += lead + (map.is_map() ? "\n  " : " ") + replace_all(trim(inner, "\n"), "\n", "\n  ") + "\n";
    }
    return text;
}

}  // namespace reme
