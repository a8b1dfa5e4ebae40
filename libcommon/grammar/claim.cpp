#include "grammar/claim.hpp"

#include <algorithm>

#include <functional>
#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

using Shape = ClauseTerm::Shape;
using Subject = Clause::Subject;
using std::ranges::all_of;
using std::ranges::any_of;
using std::ranges::none_of;

bool has_term(const ClauseTerms& terms, const ClauseTerm& wanted) {
    return any_of(terms, [&](const ClauseTerm& term) { return term.text == wanted.text; });
}

template <typename Test>
ClauseTerms those(ClauseTerms terms, Test test) {
    std::erase_if(terms, [&](const ClauseTerm& term) { return !std::invoke(test, term); });
    return terms;
}

ClauseTerms without(const ClauseTerms& terms, const ClauseTerms& others) {
    return those(terms, [&](const ClauseTerm& term) { return !has_term(others, term); });
}

ClauseTerms asserted_in(const Clause& clause) {
    return those(clause.terms, [](const ClauseTerm& term) { return !term.is_former; });
}

bool is_idle(const ClauseTerm& term) { return term.is(Mark::light) || term.is(Mark::classifier); }

// "for metrics", "when I travel": it says where the statement holds.
bool is_condition(const ClauseTerm& term) {
    return has(Strings{"for", "in", "when", "during"}, term.preposition) && !term.is(Mark::home);
}

bool is_one_phrase(const ClauseTerms& terms) { return !terms.empty() && terms.front().phrase == terms.back().phrase; }

bool is_positive(const Clause& clause) { return clause.is_negated == clause.is(Mark::dislike); }

// Compares a clause of the new statement with one of the old.
class Comparison {
public:
    // `context` has all the terms of the new statement.
    Comparison(const Clause& now, const Clause& old, const ClauseTerms& context)
        : now_{now},
          old_{old},
          context_{context},
          former_{those(now.terms, &ClauseTerm::is_former)},
          gained_{without(asserted_in(now), asserted_in(old))},
          lost_{without(asserted_in(old), now.terms)} {}

    bool replaces() const {
        if (now_.is(Mark::doubt) || now_.is_event || old_.is_event || now_.terms.empty()) return false;
        if (now_.is_liking() != old_.is_liking() && !(old_.is(Mark::prefer) && !former_.empty())) return false;
        if (now_.is(Mark::drop) && former_.empty()) return false;
        if (now_.is(Mark::permission)) return old_.is_negated && has_same_subject() && is_plain_denial();
        if (has_new_holder()) return true;
        if (!has_same_subject()) return false;
        if (is_positive(now_) != is_positive(old_)) return is_plain_denial() || is_opposite();
        if (!is_positive(now_)) return false;
        return reverses_choice() || (former_.empty() ? has_new_figure() || has_new_name() : names_old_value());
    }

private:
    // "My daughter Imogen" is "Imogen", but "staging Redis" is not "staging", and my son is not I.
    bool has_same_subject() const {
        const auto is_named_in = [](const Clause& clause, const ClauseTerms& terms) {
            const auto subject = those(clause.terms, &ClauseTerm::in_subject);
            return all_of(subject, [&](const ClauseTerm& term) {
                return has_term(terms, term) || (term.is_role && any_of(subject, &ClauseTerm::is_named));
            });
        };
        if (now_.subject == Subject::unknown || old_.subject == Subject::unknown) return false;
        if (old_.subject == Subject::speaker && now_.subject == Subject::thing) return false;
        return is_named_in(now_, old_.terms) && is_named_in(old_, former_.empty() ? now_.terms : context_);
    }

    // Nothing differs but the "not".
    bool is_plain_denial() const {
        return std::ranges::equal(now_.terms, old_.terms, {}, &ClauseTerm::text, &ClauseTerm::text) &&
               former_.empty() && now_.is_negated != old_.is_negated && (now_.terms.size() > 1 || now_.is_liking());
    }

    // "I hate Thai food" and "I love Thai food". A narrower rule is an exception, and leaves the wider one standing.
    bool is_opposite() const {
        if (!now_.is_liking() && !now_.announces_change() && !(now_.is_rule() && old_.is_rule())) return false;
        const auto said = those(now_.terms, [&](const ClauseTerm& term) {
            return !term.in_subject && (now_.is_liking() || !is_idle(term));
        });
        const auto is_wordy = [&](const ClauseTerm& term) { return term.is(Mark::classifier) || term.text == "use"; };
        const auto ends_with_it = [&](const ClauseTerm& term) {
            if (is_idle(term) || term.is(Mark::host) || term.in_subject || term.preposition == "as") return true;
            if (now_.is_liking() && now_.is(Mark::ending)) return true;
            return !is_positive(now_) && now_.announces_change() &&
                   (!term.preposition.empty() || term.shape == Shape::day);
        };
        const auto keeps_its_part = [&](const ClauseTerm& term) {
            return now_.is_rule() || any_of(old_.terms, [&](const ClauseTerm& other) {
                       return other.text == term.text && other.in_subject;
                   });
        };
        return all_of(those(now_.terms, &ClauseTerm::in_subject), keeps_its_part) && !said.empty() && former_.empty() &&
               all_of(gained_, is_wordy) && all_of(lost_, ends_with_it);
    }

    // "I prefer coffee" after "I prefer tea over coffee".
    bool reverses_choice() const {
        const auto worse = those(old_.terms, &ClauseTerm::is_former);
        return now_.is(Mark::prefer) && old_.is(Mark::prefer) && !gained_.empty() && without(gained_, worse).empty() &&
               without(former_, old_.terms).empty();
    }

    // "from Atlas to Borealis", "pnpm instead of npm", "we ditched Redis".
    bool names_old_value() const {
        const auto past =
            without(those(former_, [](const ClauseTerm& term) { return !is_idle(term); }), asserted_in(now_));
        const auto news = those(gained_, [&](const ClauseTerm& term) {
            return !is_idle(term) && (term.shape != Shape::verb || now_.is(Mark::move));
        });
        if (past.empty() || !without(past, asserted_in(old_)).empty() || (!news.empty() && !is_one_phrase(news)))
            return false;
        if (now_.is(Mark::drop) && none_of(past, &ClauseTerm::is_named)) return false;
        if (old_.is_liking() && any_of(old_.terms, &ClauseTerm::is_former) && !now_.announces_change()) return false;
        if (any_of(news,
                   [](const ClauseTerm& term) { return term.preposition == "for" || term.preposition == "when"; }))
            return false;
        // Whatever was done with a tool or a service ends with it.
        const auto is_means = [&](const ClauseTerm& term) {
            return has_term(past, term) && has(Strings{"on", "with", "through"}, term.preposition);
        };
        if (now_.is(Mark::drop) && gained_.empty() && !old_.is_liking() && any_of(old_.terms, is_means)) return true;
        const bool is_figure = any_of(past, &ClauseTerm::is_figure);
        return all_of(without(lost_, context_), [&](const ClauseTerm& term) {
            return is_idle(term) || term.is(Mark::host) || term.preposition == "as" || term.preposition == "for" ||
                   (is_figure && !term.is_figure() && !is_condition(term));
        });
    }

    // Nothing differs but a figure. If the speaker says that it has changed, the rest may be put more briefly.
    bool has_new_figure() const {
        const bool is_announced = now_.announces_change();
        const auto figures = those(gained_, &ClauseTerm::is_figure);
        const auto old_figures = those(lost_, &ClauseTerm::is_figure);
        const auto has_rival_in = [](const ClauseTerms& others) {
            return [&](const ClauseTerm& term) {
                return !term.in_subject && term.shape != Shape::year &&
                       any_of(others, [&](const ClauseTerm& other) { return other.shape == term.shape; });
            };
        };
        if (figures.empty() || now_.is_liking() || now_.is(Mark::many) || old_.is(Mark::many) ||
            !all_of(figures, has_rival_in(old_figures)) || !all_of(old_figures, has_rival_in(figures)))
            return false;
        const auto is_duration = [](const ClauseTerm& term) { return term.is(Mark::duration); };
        const bool changes_unit = any_of(gained_, is_duration) && any_of(lost_, is_duration);
        const auto is_rest = [&](const ClauseTerm& term) {
            return !term.is_figure() && !(changes_unit && is_duration(term));
        };
        const auto other_gains = those(gained_, is_rest);
        const auto other_losses = those(lost_, is_rest);
        // "Staging listens on port 8080" after "Staging moved to port 8443".
        if (old_.is(Mark::move) && other_losses.empty() && other_gains.size() == 1 &&
            other_gains[0].shape == Shape::verb)
            return old_.subject == Subject::thing && old_.terms.size() > 2;
        if (!is_announced) {
            // With figures in several places, the one that differs may only say which case is meant.
            const ClauseTerm& figure = figures.front();
            return is_one_phrase(those(old_.terms,
                                       [](const ClauseTerm& term) { return term.is_figure() && !term.in_subject; })) &&
                   other_gains.empty() && other_losses.empty() && !is_condition(figure) && !figure.is_indefinite &&
                   (figure.preposition == old_figures[0].preposition || old_.is(Mark::move)) &&
                   (figure.shape != Shape::day || old_.is_copula) &&
                   (old_.terms.size() > 2 || old_.subject == Subject::thing);
        }
        const auto is_implied = [&](const ClauseTerm& term) {
            return is_idle(term) || (old_.is_copula && term.phrase == old_figures[0].phrase) ||
                   (term.shape == Shape::verb && other_gains.empty() && old_.subject == Subject::thing);
        };
        return all_of(other_gains, is_idle) && all_of(other_losses, is_implied) &&
               !without(asserted_in(now_), gained_).empty();
    }

    // The same relation with another value, where it can have only one.
    bool has_new_name() const {
        const auto is_value = [](const ClauseTerm& term) {
            return !is_idle(term) && !term.is(Mark::prefix) && !term.is(Mark::suffix) && !term.is(Mark::host);
        };
        const auto value = those(gained_, is_value);
        const auto old_value = those(lost_, is_value);
        if (!is_one_phrase(value) || !is_one_phrase(old_value) || value[0].in_subject || old_value[0].in_subject)
            return false;
        const auto both = [&](auto test) { return any_of(value, test) && any_of(old_value, test); };
        const auto share = [&](Mark mark) { return now_.is(mark) && old_.is(mark); };
        const bool are_named =
            both(&ClauseTerm::is_named) || !is_ascii(value[0].text[0]) || !is_ascii(old_value[0].text[0]);
        const bool has_purpose =
            any_of(old_.terms,
                   [&](const ClauseTerm& term) {
                       return (term.preposition == "for" || term.preposition == "as") && has_term(now_.terms, term);
                   }) &&
            value[0].preposition.empty() && old_value[0].preposition.empty();

        if (share(Mark::suffix) || (share(Mark::prefix) && !now_.is(Mark::suffix) && !old_.is(Mark::suffix)))
            return value.size() + old_value.size() == 2 && both([](const ClauseTerm& term) {
                       return term.shape == Shape::literal && (term.preposition == "with" || term.preposition == "as");
                   });
        if (share(Mark::only_one) && old_.is_copula && now_.is_copula) return true;
        if (share(Mark::prefer))
            return has_purpose && (now_.announces_change() || value.size() + old_value.size() == 2);
        if (!now_.announces_change() || now_.is_liking()) return false;
        if (has_purpose) return any_of(old_.terms, [](const ClauseTerm& term) { return term.text == "use"; });
        if (now_.is(Mark::move) && names_its_sort(value, old_value)) return true;
        if (!are_named) return false;
        if (share(Mark::home) || share(Mark::job) || share(Mark::host) || share(Mark::role)) return true;
        const bool same_sort = any_of(value, &ClauseTerm::is_place) == any_of(old_value, &ClauseTerm::is_place);
        if (old_.is(Mark::home) && old_.subject != Subject::thing)
            return now_.is(Mark::move) && both(&ClauseTerm::is_place);
        if (old_.subject != Subject::thing || !same_sort) return false;
        if (old_.is_copula && old_value[0].preposition.empty() && !old_value[0].is_indefinite)
            return now_.is(Mark::move) || (now_.is_copula && value[0].preposition.empty() &&
                                           value.back().is_named() == old_value.back().is_named());
        return both(&ClauseTerm::is_place) ? now_.is(Mark::move) || now_.is_copula
                                           : now_.is(Mark::move) && old_.is(Mark::host) && !old_.is(Mark::home);
    }

    // "moved to the infrastructure team" after "is on the growth team", and one path after another.
    bool names_its_sort(const ClauseTerms& value, const ClauseTerms& old_value) const {
        const auto head_of = [](const Clause& clause, const ClauseTerm& term) {
            return those(clause.terms,
                         [&](const ClauseTerm& other) { return other.phrase == term.phrase && !other.in_subject; })
                .back()
                .text;
        };
        const auto is_path = [](const ClauseTerms& terms) { return terms.size() == 1 && contains(terms[0].text, "/"); };
        if (value[0].preposition != "to" && value[0].preposition != "into") return false;
        if (is_path(value) && is_path(old_value)) return true;
        return !old_value[0].preposition.empty() && !old_value[0].is_indefinite &&
               head_of(now_, value[0]) == head_of(old_, old_value[0]);
    }

    // "Omar now owns the forecast", and "Anton replaced Miriam as CTO".
    bool has_new_holder() const {
        const auto is_name = [](const ClauseTerm& term) {
            return term.shape == Shape::name || !is_ascii(term.text[0]);
        };
        const auto news = those(gained_, [](const ClauseTerm& term) { return !is_idle(term); });
        if (!now_.announces_change() || now_.is_negated || old_.is_negated || !is_one_phrase(news) ||
            !all_of(news, &ClauseTerm::in_subject) || asserted_in(now_).size() == gained_.size())
            return false;
        if (now_.is(Mark::former))
            return !former_.empty() && without(former_, old_.terms).empty() && all_of(lost_, is_idle);
        return now_.is(Mark::role) && all_of(news, is_name) && (old_.is(Mark::role) || old_.is_copula) &&
               is_one_phrase(lost_) && all_of(lost_, is_name) && (old_.subject == Subject::thing);
    }

    const Clause& now_;
    const Clause& old_;
    const ClauseTerms& context_;
    ClauseTerms former_;
    ClauseTerms gained_;  // what only the new clause asserts
    ClauseTerms lost_;    // what the old one asserts and the new one does not mention
};

// The order of the terms tells "tabs over spaces" from "spaces over tabs".
bool says_no_more(const Clause& one, const Clause& other) {
    auto next = other.terms.begin();
    const bool is_part = all_of(one.terms, [&](const ClauseTerm& term) {
        next = std::find_if(next, other.terms.end(), [&](const ClauseTerm& candidate) {
            return candidate.text == term.text && candidate.is_former == term.is_former;
        });
        return next != other.terms.end();
    });
    const auto manner = [](const Clause& clause) {
        return std::tuple{clause.subject,  is_positive(clause),    clause.is_liking(),
                          clause.is_event, clause.is(Mark::doubt), clause.is(Mark::drop)};
    };
    // Saying part of a choice is not repeating it, and neither is saying that something has changed.
    const bool is_whole = without(other.terms, one.terms).empty();
    return is_part && manner(one) == manner(other) &&
           (is_whole || (!one.announces_change() && !one.is_liking() && one.terms.size() > 1 &&
                         none_of(without(other.terms, one.terms), &ClauseTerm::in_subject)));
}

// An opinion on what was just said, as in "I love Lisbon, it is so calm".
bool is_comment(const Clause& clause) {
    return clause.terms.empty() ||
           ((clause.subject == Subject::unknown || clause.is(Mark::permission)) &&
            none_of(clause.terms, [](const ClauseTerm& term) { return term.shape >= Shape::name; }));
}

}  // namespace

Claim::Claim(std::string_view statement, std::string_view topic)
    : clauses_{read_clauses(without_day_said(statement), topic)}, depends_on_day_{has_cue(statement, Cue::relative)} {}

bool Claim::announces_change() const {
    return any_of(clauses_, [](const Clause& clause) { return clause.announces_change() && !clause.is(Mark::doubt); });
}

bool Claim::repeats(const Claim& other) const {
    const auto is_there = [&](const Clause& clause) {
        return any_of(other.clauses_, [&](const Clause& known) { return says_no_more(clause, known); });
    };
    return !depends_on_day_ && !other.depends_on_day_ && !clauses_.empty() && !clauses_[0].terms.empty() &&
           is_there(clauses_[0]) &&
           all_of(clauses_, [&](const Clause& clause) { return is_comment(clause) || is_there(clause); });
}

std::optional<Strings> Claim::replaces(const Claim& old) const {
    ClauseTerms context;
    for (const auto& clause : clauses_) context.insert(context.end(), clause.terms.begin(), clause.terms.end());
    Strings standing;
    bool is_replaced = false;
    for (const auto& was : old.clauses_) {
        const auto outdates = [&](const Clause& now) { return Comparison{now, was, context}.replaces(); };
        const auto restates = [&](const Clause& now) { return says_no_more(was, now); };
        const bool is_restated = any_of(clauses_, restates);
        const bool is_outdated = !is_restated && any_of(clauses_, outdates);
        is_replaced = is_replaced || is_outdated;
        if (is_outdated || is_restated || is_comment(was)) continue;
        if (!was.stands_alone) return std::nullopt;  // it would be lost with the rest
        standing.push_back(as_title(was.text));
    }
    return is_replaced ? std::optional{standing} : std::nullopt;
}

bool may_outdate(const Parsed& sentence) {
    static const WordSet conditions{"when whenever for"};
    const bool is_conditional = sentence.is_order() && conditions.contains(sentence.words[0].base);
    if (sentence.is_order() && !is_conditional && !has_cue(sentence.text, Cue::rule) &&
        !has_cue(sentence.text, Cue::ending) && !is_chinese(sentence.text))
        return false;
    return any_of(read_clauses(sentence.text, {}), [&](const Clause& clause) {
        return (clause.announces_change() || clause.is_liking() || clause.is(Mark::rule) ||
                (is_conditional && clause.is_rule())) &&
               !clause.is(Mark::doubt) && !clause.is_event && !clause.terms.empty();
    });
}

bool changes_back(std::span<const std::string> earlier, const std::string& text) {
    const auto last = std::find(earlier.rbegin(), earlier.rend(), text);
    return last != earlier.rend() &&
           std::any_of(earlier.rbegin(), last, [claim = Claim{text}](const std::string& later) {
               return Claim{later}.replaces(claim).has_value();
           });
}

std::string with_day_said(const std::string& quote, Date day) {
    return is_chinese(quote) ? fmt::format("{}（{} 记）", quote, day.text())
                             : fmt::format("{} (said {})", quote, day.text());
}

std::string without_day_said(std::string_view statement) {
    static const Pattern said{R"( \(said [\d-]+\)$|（[\d-]+ 记）$)"};
    return said.replace(statement, "");
}

}  // namespace reme
