#include "secrets/redaction.hpp"

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "secrets/labelled.hpp"
#include "secrets/shapes.hpp"

namespace reme {
namespace {

using Parts = std::vector<std::string_view>;

// With the tags, which may nest. An unclosed span runs to the end, since too much is better than too little, but a tag
// in mid-sentence with a space after it is only mentioned.
Parts private_spans(std::string_view text) {
    static const Pattern tag{R"((?i)<(/?)\s*private\s*>)"};
    static const Pattern unclosed{R"((?is)(?m:^)[ \t]*(<private *>.*)|(<private *>(?:[^\s`]|[ \t\r]*\n).*))"};
    Parts spans;
    std::size_t done = 0;
    std::size_t depth = 0;
    std::size_t opened = 0;
    const auto reach = [&](std::size_t end) {
        if (done > opened) spans.pop_back();
        spans.push_back(text.substr(opened, (done = end) - opened));
    };
    bool is_mentioned = false;  // the outermost tag
    for (const auto& found : tag.find_all(text)) {
        if (found[1].empty() && depth++ == 0) {
            opened = begin_in(text, found[0]);
            is_mentioned = text.substr(end_in(text, found[0])).starts_with(' ');
        } else if (!found[1].empty() && depth > 0) {
            --depth;
            reach(end_in(text, found[0]));
        }
    }
    if (depth > 0 && done > opened && !is_mentioned) reach(text.size());
    if (const auto rest = depth > 0 ? unclosed.find(text, done) : Pattern::Groups{}; !rest.empty())
        spans.push_back(rest[1].empty() ? rest[2] : rest[1]);
    return spans;
}

class Redactor {
public:
    // Until nothing more is found, since a mark can bring a value nearer to its label.
    explicit Redactor(std::string_view original) : text{original}, lower_{ascii_lower(original)} {
        if (contains(lower_, "private")) take(private_spans(text));
        for (bool again = true; again;) {
            const std::size_t before = secrets.size();
            for (std::size_t shape = 0; shape < count_shapes(); ++shape) take(find_shape(shape, text, lower_));
            take(in_assignments(text));
            take(in_sentences(text));
            again = secrets.size() > before && ++rounds_ < max_rounds;
        }
    }

    std::string text;
    Strings secrets;

private:
    static constexpr int max_rounds = 4;

    void take(const Parts& parts) {
        if (parts.empty()) return;
        std::string rest;
        std::size_t done = 0;
        for (const auto part : parts) {
            if (part == redacted_mark) continue;
            rest.append(text, done, begin_in(text, part) - done).append(redacted_mark);
            done = end_in(text, part);
            secrets.emplace_back(part);
        }
        text = rest.append(text, done);
        lower_ = ascii_lower(text);
    }

    std::string lower_;
    int rounds_ = 0;
};

}  // namespace

std::string redact(std::string_view text) { return Redactor{text}.text; }

std::string redact(std::string_view text, Strings& secrets) {
    Redactor redactor{text};
    secrets = std::move(redactor.secrets);
    return std::move(redactor.text);
}

Strings secrets_in(std::string_view text) { return Redactor{text}.secrets; }

Value redact_texts(Value value) {
    if (value.is_string()) return redact(value.text());
    for (auto& item : value.items()) item = redact_texts(std::move(item));
    return value;
}

}  // namespace reme
