#include "grammar/backing.hpp"

#include <set>

#include "base/pattern.hpp"
#include "text/tokens.hpp"

namespace reme {
namespace {

// Any rule may be put in these words.
bool is_wording(const std::string& term) {
    static const Strings wording = terms_of(
        "always use using user want prefer preferred like must should please make sure remember project repo repository "
        "codebase every each future anymore again ever rule instead now going forward 使用 总是 项目 用户");
    return has(wording, term);
}

// Each term, and whether it is denied. A denial reaches to the end of its clause.
std::set<std::pair<std::string, bool>> claims_of(std::string_view text) {
    static const Pattern turn{
        R"((?i)(\b(?:not|no|never|cannot|(?:do|does|ca|wo|should|must|is|are)n['’]?t|stop|quit|avoid|without|instead of|rather than)\b|不要|不用|别|禁止|不))"
        R"(|[.!?;:,](?:\s|$)|\n|\s[-–—]+\s|\b(?:but|because|unless|so)\b|[。，；！？])"};
    std::set<std::pair<std::string, bool>> claims;
    bool is_denied = false;
    std::size_t done = 0;
    const auto take_up_to = [&](std::size_t end) {
        for (auto& term : content_terms_of(text.substr(done, end - done)))
            if (!is_wording(term)) claims.emplace(std::move(term), is_denied);
    };
    for (const auto& found : turn.find_all(text)) {
        take_up_to(begin_in(text, found[0]));
        done = end_in(text, found[0]);
        is_denied = !found[1].empty();
    }
    take_up_to(text.size());
    return claims;
}

}  // namespace

bool is_backed_by(std::string_view text, std::string_view words) {
    const auto own = claims_of(text);
    return !own.empty() && std::ranges::includes(claims_of(words), own);
}

bool is_backed_by_any(std::string_view text, const Strings& lines) {
    const auto own = claims_of(text);
    if (own.empty()) return false;
    // A stem's last letters may not be in the word.
    const auto root = own.begin()->first.substr(0, 3);
    return std::ranges::any_of(lines, [&](const std::string& line) {
        return contains(ascii_lower(line), root) && std::ranges::includes(claims_of(line), own);
    });
}

bool overturns(std::string_view rule, std::string_view old) {
    const auto terms_in = [](std::string_view text, bool denied) {
        Strings terms;
        for (const auto& [term, is_denied] : claims_of(text))
            if (is_denied == denied) terms.push_back(term);
        return terms;
    };
    const Strings asked = terms_in(old, false);
    return !asked.empty() && terms_in(rule, true) == asked && terms_in(rule, false).size() <= asked.size();
}

bool is_for_everywhere(std::string_view text) {
    static const Pattern everywhere{
        R"((?i)\b(?:everywhere you work|in general|(?:all|any|every|across|whatever) (?:of )?(?:(?:my|our|the|other) )*(?:project|repo)(?:s|sitory|sitories)?|not (?:just|only) (?:here|(?:in )?this (?:project|repo))|(?:goes|holds|applies) everywhere)\b|, everywhere\W*$|(?:所有|任何|每个)的?项目)"};
    return everywhere.occurs_in(text);
}

}  // namespace reme
