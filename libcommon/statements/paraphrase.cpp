#include "statements/paraphrase.hpp"

#include <algorithm>

#include "text/tokens.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

bool is_negated(const Strings& terms) {
    static const WordSet negations{"not no never without 不 没"};
    return std::ranges::any_of(terms,
                               [](const auto& term) { return negations.contains(term) || term.ends_with("n't"); });
}

bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }

}  // namespace

bool is_idle_term(std::string_view term) {
    static const WordSet idle{"user assist now current still 我 在 用 户 用户"};
    return idle.contains(term);
}

KeyTerms::KeyTerms(std::string_view statement) : is_negated_{is_negated(terms_of(statement))} {
    std::vector<std::string_view> tokens;
    split_tokens(statement, tokens);
    for (const auto token : tokens) {
        Strings terms;
        expand_token(token, terms);
        if (terms.empty() || is_stop_term(terms[0]) || is_idle_term(terms[0])) continue;
        // In a script without spaces the pairs of characters are left out, as one more word would change two of them.
        if (!is_ascii(token[0]) && !all_.empty() && token.size() > all_.back().size() && token.ends_with(all_.back()))
            continue;
        if (all_.empty() || has_digit(token) || std::ranges::any_of(token, is_upper)) required_.push_back(terms[0]);
        all_.push_back(terms[0]);
    }
    if (!all_.empty()) required_.push_back(all_.back());
}

std::string KeyTerms::anchor() const {
    const auto rarity = [](const std::string& term) { return term.size() + (has_digit(term) ? 3 : 0); };
    return all_.size() < 2 ? "" : *std::ranges::max_element(required_, {}, rarity);
}

bool KeyTerms::are_in(const Strings& terms) const {
    const auto is_there = [&](const std::string& term) { return has(terms, term); };
    const bool has_figure = all_.size() > 4 && std::ranges::any_of(required_, has_digit);
    return all_.size() > 1 && is_negated(terms) == is_negated_ && std::ranges::all_of(required_, is_there) &&
           (has_figure ? 4 : 3) * std::ranges::count_if(all_, is_there) >= 2 * std::ssize(all_);
}

}  // namespace reme
