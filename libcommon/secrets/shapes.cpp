#include "secrets/shapes.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "secrets/checks.hpp"
#include "secrets/shape_text.hpp"

namespace reme {
namespace {

constexpr std::size_t near_bytes = 72;
constexpr std::size_t before_bytes = 48;

// Most are never needed, and a hook has no time to compile them all.
class LazyPattern {
public:
    std::string expression;

    const Pattern* operator->() const {
        std::call_once(once_, [this] { pattern_.emplace(expression); });
        return &*pattern_;
    }

private:
    mutable std::once_flag once_;
    mutable std::optional<Pattern> pattern_;
};

struct Shape {
    Check check = nullptr;
    Strings hints;
    LazyPattern find;
    LazyPattern near;
    LazyPattern unless;
};

class Shapes {
public:
    Shapes() {
        const auto text = replace_all(embedded::shapes_txt, "\n    ", "");
        for (const auto line : split_lines(text)) {
            const auto [key, rest] = first_word(trim(line));
            if (key == "let")
                names[std::string{first_word(rest).first}] = "(?:" + expanded(first_word(rest).second) + ")";
            if (key == "shape") all.emplace_back().check = check_named(rest);
            if (key == "find") all.back().find.expression = expanded(rest);
            if (key == "near") all.back().near.expression = expanded(rest);
            if (key == "unless") all.back().unless.expression = expanded(rest);
            if (key == "hint")
                for (const auto hint : split(rest, ' ')) all.back().hints.emplace_back(hint);
        }
    }

    std::map<std::string, std::string> names;
    std::deque<Shape> all;

private:
    static std::pair<std::string_view, std::string_view> first_word(std::string_view line) {
        const auto end = std::min(line.find(' '), line.size());
        return {line.substr(0, end), trim(line.substr(end))};
    }

    std::string expanded(std::string_view pattern) const {
        std::string text{pattern};
        for (auto at = text.find("{{"); at != std::string::npos; at = text.find("{{", at)) {
            const auto end = text.find("}}", at);
            text.replace(at, end + 2 - at, names.at(text.substr(at + 2, end - at - 2)));
        }
        return text;
    }
};

const Shapes& shapes() {
    static const Shapes all;
    return all;
}

// The part with so many bytes before and after it, as far as its line goes.
std::string_view around(std::string_view text, std::string_view part, std::size_t before, std::size_t after) {
    const std::size_t begin = begin_in(text, part);
    auto left = text.substr(begin - std::min(begin, before), std::min(begin, before));
    left.remove_prefix(left.rfind('\n') + 1);
    const auto right = text.substr(end_in(text, part), after);
    return text.substr(begin - left.size(), left.size() + part.size() + std::min(right.find('\n'), right.size()));
}

}  // namespace

const std::string& named_pattern(std::string_view name) { return shapes().names.at(std::string{name}); }

std::size_t count_shapes() { return shapes().all.size(); }

std::vector<std::string_view> find_shape(std::size_t number, std::string_view text, std::string_view lower) {
    const Shape& shape = shapes().all[number];
    std::vector<std::string_view> secrets;
    if (!shape.hints.empty() &&
        std::ranges::none_of(shape.hints, [&](const auto& hint) { return contains(lower, hint); }))
        return secrets;
    for (const auto& found : shape.find->find_all(text)) {
        const auto group =
            std::find_if(found.begin() + 1, found.end(), [](std::string_view one) { return !one.empty(); });
        const auto parts = group == found.end() ? std::vector<std::string_view>{} : shape.check(*group);
        if (parts.empty() ||
            (!shape.near.expression.empty() && !shape.near->occurs_in(around(text, *group, near_bytes, near_bytes))) ||
            (!shape.unless.expression.empty() && shape.unless->occurs_in(around(text, found[0], before_bytes, 0))))
            continue;
        secrets.insert(secrets.end(), parts.begin(), parts.end());
    }
    return secrets;
}

}  // namespace reme
