#include "base/pattern.hpp"

#include <re2/re2.h>

#include "base/error.hpp"

namespace reme {
namespace {

re2::StringPiece piece(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

Pattern::Pattern(std::string_view expression) : compiled_{std::make_unique<RE2>(piece(expression), RE2::Quiet)} {
    if (!compiled_->ok()) throw Error{"bad pattern {}: {}", expression, compiled_->error()};
}

Pattern::Pattern(Pattern&& other) noexcept = default;
Pattern::~Pattern() = default;

bool Pattern::occurs_in(std::string_view text) const { return RE2::PartialMatch(piece(text), *compiled_); }

bool Pattern::matches(std::string_view whole_text) const { return RE2::FullMatch(piece(whole_text), *compiled_); }

Pattern::Groups Pattern::find(std::string_view text, std::size_t from) const {
    const int count = compiled_->NumberOfCapturingGroups() + 1;
    std::vector<re2::StringPiece> pieces(static_cast<std::size_t>(count));
    Groups groups;
    if (from <= text.size() && compiled_->Match(piece(text), from, text.size(), RE2::UNANCHORED, pieces.data(), count))
        for (const auto& found : pieces) groups.emplace_back(found.data(), found.size());
    return groups;
}

std::vector<Pattern::Groups> Pattern::find_all(std::string_view text) const {
    std::vector<Groups> all;
    for (Groups groups = find(text); !groups.empty();) {
        const std::size_t next = end_in(text, groups[0]) + groups[0].empty();
        all.push_back(std::move(groups));
        groups = find(text, next);
    }
    return all;
}

std::string Pattern::replace(std::string_view text, std::string_view rewrite) const {
    std::string result{text};
    RE2::GlobalReplace(&result, *compiled_, piece(rewrite));
    return result;
}

std::string Pattern::replace(std::string_view text, const std::function<std::string(const Groups&)>& rewrite) const {
    std::string result;
    std::size_t copied = 0;
    for (const auto& groups : find_all(text)) {
        result.append(text.substr(copied, begin_in(text, groups[0]) - copied)).append(rewrite(groups));
        copied = end_in(text, groups[0]);
    }
    return result.append(text.substr(copied));
}

}  // namespace reme
