#pragma once
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace reme {

// A regular expression in RE2's syntax. Matching takes linear time whatever the text.
class Pattern {
public:
    // The whole match, then each group. The views point into the text; a group that took no part is empty.
    using Groups = std::vector<std::string_view>;

    explicit Pattern(std::string_view expression);
    Pattern(Pattern&& other) noexcept;
    ~Pattern();

    bool occurs_in(std::string_view text) const;
    bool matches(std::string_view whole_text) const;

    // The first match at or after `from`; no groups if there is none.
    Groups find(std::string_view text, std::size_t from = 0) const;
    std::vector<Groups> find_all(std::string_view text) const;

    // `rewrite` may name groups as \1.
    std::string replace(std::string_view text, std::string_view rewrite) const;
    std::string replace(std::string_view text, const std::function<std::string(const Groups&)>& rewrite) const;

private:
    std::unique_ptr<re2::RE2> compiled_;
};

// Where a view into `text` begins and ends.
inline std::size_t begin_in(std::string_view text, std::string_view part) {
    return static_cast<std::size_t>(part.data() - text.data());
}
inline std::size_t end_in(std::string_view text, std::string_view part) { return begin_in(text, part) + part.size(); }

}  // namespace reme
