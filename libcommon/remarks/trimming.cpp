#include "remarks/trimming.hpp"

#include <array>
#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

// "Mel" or "Thanks Mel!", where Melanie is one of the speakers.
bool only_addresses(std::string_view clause, const Strings& speakers) {
    const auto words = split(trim(clause, " .!"), ' ');
    return words.size() <= 2 && words.back().size() > 2 &&
           std::any_of(speakers.begin(), speakers.end(),
                       [&](const std::string& name) { return name.starts_with(words.back()); });
}

// "Not satay, I'm allergic": the first words only answer what went before.
bool only_answers(std::string_view clause, std::string_view next) {
    if (!(next.starts_with("I ") || next.starts_with("I'")) || split(clause, ' ').size() > 3) return false;
    const Parsed parsed = parse_sentence(std::string{clause});
    return !parsed.verb &&
           std::ranges::none_of(
               std::array{Tag::time, Tag::number, Tag::preposition, Tag::name, Tag::code, Tag::conjunction},
               [&](Tag tag) { return parsed.has(tag); }) &&
           !has_cue(clause, Cue::hedge) && !has_cue(clause, Cue::relative) &&
           (!parsed.has(Tag::adverb) || has_cue(clause, Cue::negation));
}

}  // namespace

std::string core_of(std::string_view sentence, const Strings& speakers) {
    auto clauses = split_clauses(sentence);
    const auto is_aside = [&](std::string_view clause) {
        return clauses.size() > 1 && (has_cue(clause, Cue::filler) || has_cue(without_opener(clause), Cue::request) ||
                                      only_addresses(clause, speakers));
    };
    if (clauses.size() > 1 && has_cue(sentence, Cue::question)) {
        const auto asks = std::find_if(clauses.begin(), clauses.end() - 1, [](std::string_view clause) {
            return has_cue(without_opener(clause), Cue::question);
        });
        const bool tagged_on = asks != clauses.end() - 1 || has_cue(without_opener(trim(*asks, "?")), Cue::question);
        if (tagged_on && asks != clauses.begin()) clauses.erase(asks, clauses.end());
    }
    // "If I ask for a recipe, give me grams" is one thought.
    static const Pattern conditional{R"((?i)^(?:if|when|whenever|from now on|going forward)\b|^(?:如果|以后|今后))"};
    while (is_aside(clauses.back()) && !conditional.occurs_in(without_opener(sentence))) clauses.pop_back();
    if (clauses.size() > 2 && !contains(clauses[0], " ") && only_addresses(clauses[1], speakers))
        clauses.erase(clauses.begin());
    while (is_aside(clauses.front()) && (clauses.front().size() < 40 || is_chinese(clauses.front())))
        clauses.erase(clauses.begin());
    if (clauses.size() > 1 && only_answers(clauses[0], clauses[1])) clauses.erase(clauses.begin());
    const auto core = trim(without_opener({clauses.front().data(), clauses.back().data() + clauses.back().size()}));
    return contains(split(core, ' ').front(), "-") ? std::string{core} : as_title(core);  // order-events is a name
}

std::string_view asked_to_remember(std::string_view sentence) {
    static const Pattern opening{
        R"((?i)^(?:(?:please )?(?:remember|memori[sz]e)(?: that|[:,]) |请?记住[：，]?)(.+[^?？])$)"};
    const auto found = opening.find(without_opener(sentence));
    return found.empty() ? std::string_view{} : found[1];
}

std::vector<SentenceText> claims_in(const std::string& text) {
    static const Pattern list{R"((?:^|[:：] ?| )(?:1[.)、]|[-*]) .* (?:2[.)、]|[-*]) )"};
    if (list.occurs_in(text)) return {{text}};
    std::vector<SentenceText> claims;
    for (const auto sentence : sentences_of_line(text)) {
        const bool in_code = !claims.empty() && std::ranges::count(claims.back().text, '`') % 2 == 1;
        const auto is_fragment = [](std::string_view part) { return trim(part).size() < 14; };
        if (claims.empty() || !(in_code || is_fragment(sentence) || is_fragment(claims.back().text)))
            claims.emplace_back();
        claims.back().text += sentence;
    }
    for (auto& claim : claims) claim.text = trim(claim.text);
    return claims;
}

std::string as_sentence(std::string text) {
    for (const char* mark : {".", "!", "?", "。", "！", "？", ".\"", ".”", "。”"})
        if (text.ends_with(mark)) return text;
    if (text.ends_with(':') || text.ends_with(',')) text.pop_back();
    return text + (is_chinese(text) ? "。" : ".");
}

bool stands_alone(const Parsed& sentence) {
    static const WordSet pointers{"it its they their he she his her 它 他 她 他们 它们"};
    static const WordSet demonstratives{"this that these those 这 那 这个 那个 这样"};
    static const Pattern refers_back{"(?i)^(?:this|that) way\\b"};
    if (refers_back.occurs_in(sentence.text)) return false;
    const auto opener = sentence.subject_opener();
    return !pointers.contains(opener) && !(demonstratives.contains(opener) && sentence.subject_phrases().empty());
}

}  // namespace reme
