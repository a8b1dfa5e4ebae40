#include "grammar/framing.hpp"

#include <algorithm>

#include <ranges>
#include <span>
#include "base/pattern.hpp"
#include "text/sentences.hpp"
#include "text/tokens.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

// "A few updates:" says nothing of where or whether the next lines hold.
bool is_neutral(std::string_view lead_in, std::string_view subject) {
    static const Strings announcing = terms_of(
        "update change correction news note reminder remember fyi btw heads up quick few couple two three thing "
        "new rule decision decided today important please know keep mind 更新 注意 记住 变更");
    const Strings named = terms_of(subject);
    return std::ranges::all_of(content_terms_of(lead_in),
                               [&](const std::string& term) { return has(announcing, term) || has(named, term); });
}

bool is_under_lead_in(std::span<const std::string_view> lines_above, std::string_view line, std::string_view subject) {
    static const Pattern item{R"(^\s*(?:[-*+•]|\d+[.)])\s)"};
    static const Pattern lead_in{R"((?::|：)[*_]*$|^\*\*[^*]+\*\*$)"};
    bool may_follow_lead_in = true;
    for (const auto above : lines_above | std::views::reverse) {
        const auto text = trim(above);
        const bool is_heading = text.starts_with('#');
        if ((is_heading || (may_follow_lead_in && lead_in.occurs_in(text))) && !is_neutral(text, subject)) return true;
        if (is_heading) break;
        if (!text.empty()) may_follow_lead_in = may_follow_lead_in && item.occurs_in(line) && item.occurs_in(above);
    }
    return false;
}

}  // namespace

bool is_framed(std::string_view message, std::string_view sentence, std::string_view subject) {
    static const Pattern supposes{
        R"((?i)(?:^|[.!?]\s)\s*(?:now,? )?(?:imagine|suppose|pretend|assume|what if|let'?s (?:say|assume|pretend))\b|hypothetical|假设|假如)"};
    static const Pattern sets_scope{R"((?i)^(?:for|in|on|when|whenever|if|unless)\b|^(?:如果|对于))"};
    static const Pattern opens_quotation{R"((?i)\b(?:says?|said|reads|claims?|wrote|line|sentence)[.:]$)"};
    static const Pattern takes_back{
        R"((?i)\b(?:wait,? no|no,? wait|oh wait|actually,? no|(?:ignore|scratch|disregard|forget) that|never ?mind|just kidding|said no one)\b|说错了|当我没说|开玩笑)"};
    const auto is_it = [words = words_of(sentence)](std::string_view text) { return has_words(text, words); };
    const auto lines = split_lines(message);
    const auto line = std::ranges::find_if(lines, is_it);
    if (line == lines.end()) return supposes.occurs_in(message) || takes_back.occurs_in(message);
    if (is_under_lead_in({lines.begin(), line}, *line, subject)) return true;

    const auto sentences = sentences_of_line(*line);
    const auto own = std::ranges::find_if(sentences, is_it);
    const std::size_t begin = begin_in(message, own == sentences.end() ? *line : *own);
    if (own != sentences.end() && own != sentences.begin())
        if (const auto before = trim(own[-1]); sets_scope.occurs_in(before) || opens_quotation.occurs_in(before))
            return true;
    return supposes.occurs_in(message.substr(0, begin)) || takes_back.occurs_in(message.substr(begin));
}

}  // namespace reme
