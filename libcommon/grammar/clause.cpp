#include "grammar/clause.hpp"

#include <algorithm>
#include <span>

#include <ranges>
#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/people.hpp"
#include "grammar/word.hpp"
#include "text/figures.hpp"
#include "text/numbers.hpp"
#include "text/sentences.hpp"
#include "text/stem.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

using Shape = ClauseTerm::Shape;
using Subject = Clause::Subject;

// A word, or a Chinese character, with the marks of its phrase.
struct Token : Word {
    Marks marks;
    bool is_quoted = false;

    bool is(Mark mark) const { return has_mark(marks, mark); }

    // Whether it is only there for what it does to the statement.
    bool is_signal() const {
        for (auto mark = Mark::filler; mark <= Mark::prefer; mark = static_cast<Mark>(static_cast<int>(mark) + 1))
            if (is(mark) && !is_quoted) return true;
        return false;
    }
};

using Tokens = std::span<const Token>;

std::vector<Token> tokens_of(std::string_view sentence) {
    static const WordSet quotes{"' \" “ ” ‘"};
    const auto marks = mark_phrases(sentence);
    const Words words = tag_words(sentence);
    std::vector<Token> tokens;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Word& word = words[i];
        const bool is_quoted =
            word.text.starts_with('`') || (i > 0 && i + 1 < words.size() && quotes.contains(words[i - 1].text) &&
                                           quotes.contains(words[i + 1].text) && words[i - 1].end == word.begin);
        const bool is_whole =
            !is_chinese(word.text) || word.tag == Tag::number || (word.tag == Tag::time && marks[word.begin].none());
        for (std::size_t at = 0, end = 0; at < word.text.size(); at = end) {
            is_whole ? end = word.text.size() : next_character(word.text, end);
            Token& token = tokens.emplace_back(Token{word, is_quoted ? Marks{} : marks[word.begin + at], is_quoted});
            if (is_whole) continue;
            token.text = token.base = word.text.substr(at, end - at);
            token.begin += at;
            token.end = word.begin + end;
        }
    }
    return tokens;
}

Shape shape_of(const Token& token) {
    static const WordSet times{
        "morning afternoon evening night noon daily nightly weekly monthly yearly hourly quarterly"};
    static const WordSet ordinals{"one third fourth fifth sixth seventh eighth ninth tenth"};
    static const Pattern clock{R"(\d\d?(?::\d\d)?(?:am|pm)|\d\d?:\d\d)"};
    static const Pattern year{R"((?:19|20)\d\d|q[1-4])"};
    static const Pattern version{R"(v\d+(?:\.\d+)*|\d+-[a-z]+)"};
    if (year.matches(token.base)) return Shape::year;
    if (version.matches(token.base) || ordinals.contains(token.base)) return Shape::count;
    if (token.tag == Tag::time || times.contains(token.base)) return Shape::day;
    if (token.is_quoted || token.tag == Tag::code) return Shape::literal;
    if (token.tag == Tag::name || (token.tag == Tag::noun && token.sort == Sort::unknown && is_ascii(token.text[0])))
        return Shape::name;
    if (token.tag != Tag::number) return token.tag == Tag::verb ? Shape::verb : Shape::word;
    if (token.text.ends_with('%')) return Shape::percent;
    if (clock.matches(token.base)) return Shape::clock;
    return is_alnum(token.text[0]) || is_chinese(token.text) ? Shape::count : Shape::money;
}

std::string text_of(const Token& token, Shape shape) {
    if (shape == Shape::literal) return std::string{trim(token.base, "`")};
    if (shape < Shape::count || shape == Shape::day) return stem(token.base);
    const auto spelt = figures_in(token.base).empty() ? spelt_numbers(token.base) : std::vector<double>{};
    return spelt.size() == 1 ? fmt::format("{}", spelt[0]) : replace_all(token.base, ",", "");
}

bool is_term(const Token& token) {
    static const WordSet telling{"before after without above below under over off out inside outside one once twice"};
    static const WordSet idle{"的 了 是 在 我 们 你 都 就 很 得 着 把 给 从 到 要 会 个 啦 吧 呢 啊 它 他 她 那 这"};
    if (token.is_signal() || token.tag == Tag::mark) return false;
    if (is_chinese(token.text)) return !idle.contains(token.base);
    return token.is_quoted || token.is_nominal() || telling.contains(token.base) || token.tag == Tag::verb ||
           token.tag == Tag::adjective || token.tag == Tag::adverb || token.tag == Tag::number ||
           token.tag == Tag::time;
}

// The predicate starts at the first verb, or at a word that stands for one.
bool opens_predicate(const Token& token) {
    static const WordSet linking{"是 在 有 用 叫 为 住 每"};
    if (token.is(Mark::filler) || token.is_quoted) return false;
    for (const Mark mark :
         {Mark::move, Mark::ending, Mark::drop, Mark::negation, Mark::like, Mark::dislike, Mark::prefer})
        if (token.is(mark)) return true;
    return is_chinese(token.text) ? linking.contains(token.base) || token.is(Mark::host) || token.is(Mark::role) ||
                                        token.is(Mark::former) || token.tag == Tag::number
                                  : token.is_finite() || (token.is(Mark::former) && token.tag == Tag::verb);
}

class ClauseReader {
public:
    ClauseReader(Tokens tokens, std::string_view sentence) {
        clause_.text = trim(sentence.substr(tokens.front().begin, tokens.back().end - tokens.front().begin));
        // The verb of an order is often taken for a noun.
        in_predicate_ = std::ranges::none_of(tokens, opens_predicate) &&
                        std::ranges::any_of(tokens, [](const Token& token) { return token.is(Mark::rule); });
        for (const auto& token : tokens) {
            if (token.is(Mark::reason) && in_predicate_) break;
            clause_.marks |= token.is(Mark::filler) && !token.is(Mark::change) ? Marks{} : token.marks;
            follow_structure(token);
            is_term(token) && !is_comparison(token) ? add_term(token) : void(phrase_ += token.tag != Tag::possessive);
            previous_ = &token;
        }
        if (!in_predicate_ && clause_.subject == Subject::listener) clause_.subject = Subject::unknown;
        if (clause_.announces_change() || has_auxiliary_) clause_.is_event = false;
        clause_.is_negated = clause_.is_negated || clause_.is(Mark::ending);
    }

    Clause take() { return std::move(clause_); }

private:
    // "tabs over spaces".
    bool is_comparison(const Token& token) const {
        static const WordSet comparing{"over to than"};
        return (clause_.is(Mark::prefer) || clause_.is(Mark::like)) && comparing.contains(token.base) &&
               !token.is_signal() && (token.base != "to" || clause_.is(Mark::prefer)) && !clause_.terms.empty() &&
               !clause_.terms.back().in_subject;
    }

    void follow_subject(const Token& token) {
        static const WordSet speaker{"i im ive 我"};
        static const WordSet pointing{"it they he she its their his her that these those there 它 他 她"};
        if (token.is(Mark::rule) || token.is(Mark::filler)) return;
        if (speaker.contains(token.base)) std::tie(clause_.subject, points_) = std::pair{Subject::speaker, false};
        if (token.base == "we" || token.base == "们") clause_.subject = Subject::team;
        points_ = points_ || ((pointing.contains(token.base) || (token.base == "this" && token.tag == Tag::pronoun)) &&
                              clause_.terms.empty());
        if (points_) clause_.subject = Subject::unknown;
    }

    void follow_structure(const Token& token) {
        static const WordSet copulas{"is are am 'm 're 's be 是 叫 为"};
        static const WordSet past{"was were had did didn't wasn't"};
        static const WordSet new_value{"to with for by into and but as"};
        const bool is_aside = token.is(Mark::filler) || token.is(Mark::change) || token.is(Mark::rule);
        const bool follows_comma = previous_ != nullptr && previous_->tag == Tag::mark;
        if (token.base == "when" && !in_predicate_) in_condition_ = true;
        if (in_condition_) {
            in_condition_ = token.tag != Tag::mark;
            preposition_ = in_condition_ ? "when" : "";
            return;
        }
        if (!in_predicate_) follow_subject(token);
        const bool is_ordered =
            previous_ != nullptr &&
            (previous_->base == "always" || (previous_->base == "to" && previous_->is(Mark::rule))) &&
            !token.is_signal() && clause_.subject != Subject::thing;
        if (!in_predicate_ &&
            (is_ordered || (opens_predicate(token) && !(token.is(Mark::rule) && !token.is(Mark::negation))))) {
            in_predicate_ = true;
            clause_.is_event = (token.form == Form::past && !token.is(Mark::light)) || past.contains(token.base);
            has_auxiliary_ = token.tag == Tag::auxiliary && !past.contains(token.base);
            clause_.is_copula = copulas.contains(token.base);
            preposition_.clear();
        } else if (token.tag == Tag::verb && is_term(token) && is_ascii(token.text[0])) {
            clause_.is_copula = false;
        }
        // "It is 44, not 42" denies only the 42.
        const bool contrasts = token.base == "not" && follows_comma && !clause_.terms.empty();
        if (token.is(Mark::negation) && !contrasts) clause_.is_negated = true;
        if (token.tag == Tag::mark && !is_chinese(token.text) && token.text != "," && token.text != "(") return;

        if (token.is(Mark::former) || token.is(Mark::drop) || contrasts || is_comparison(token) ||
            (!is_aside &&
             (token.base == "从" || (token.base == "from" && (clause_.is(Mark::move) || clause_.is(Mark::change)))))) {
            is_former_ = true;
            if (contrasts) clause_.marks.set(static_cast<std::size_t>(Mark::former));
        } else if (token.tag == Tag::mark || token.is(Mark::move) || new_value.contains(token.base) ||
                   token.base == "到" ||
                   (token.tag == Tag::preposition && !clause_.terms.empty() && clause_.terms.back().is_former)) {
            is_former_ = false;
        }
        if (is_aside) return;
        if ((token.tag == Tag::preposition && is_ascii(token.text[0]) && !token.is_signal()) || token.base == "when")
            preposition_ = token.base;
        if (token.tag == Tag::mark) preposition_.clear();
        if (token.tag == Tag::determiner || token.tag == Tag::preposition)
            is_indefinite_ = token.base == "a" || token.base == "an";
    }

    void add_term(const Token& token) {
        const Shape shape = shape_of(token);
        // Before the verb, what follows "when" or "for" is a condition and no subject.
        const bool in_subject = !in_predicate_ && (preposition_.empty() || clause_.subject == Subject::thing);
        if (in_subject && !points_) clause_.subject = Subject::thing;
        clause_.terms.push_back({text_of(token, shape), shape, token.marks, in_subject ? "" : preposition_, phrase_,
                                 in_subject, is_former_ && (shape != Shape::verb || !is_ascii(token.text[0])),
                                 token.sort == Sort::place, is_role_noun(token.base), is_indefinite_});
        phrase_ += shape == Shape::verb && is_ascii(token.text[0]);
    }

    Clause clause_;
    const Token* previous_ = nullptr;
    std::string preposition_;
    std::size_t phrase_ = 0;
    bool in_condition_ = false;  // "When you name a test,"
    bool in_predicate_ = false;
    bool has_auxiliary_ = false;
    bool points_ = false;  // its subject is "it", "her work" or the like
    bool is_former_ = false;
    bool is_indefinite_ = false;
};

// At commas, "and" and the like, where there is a verb on both sides.
std::vector<Tokens> cut_into_clauses(Tokens tokens) {
    static const WordSet joints{", ; : - – — ， ； ： and but"};
    static const WordSet dependent{"not when whenever if unless while for"};
    std::vector<Tokens> clauses;
    bool has_verb = false;
    for (auto begin = tokens.begin(); begin != tokens.end();) {
        const auto is_joint = [](const Token& token) { return joints.contains(token.base); };
        const auto first = std::find_if_not(begin, tokens.end(), is_joint);
        const auto end = std::find_if(first, tokens.end(), is_joint);
        const bool is_dependent =
            first != end && (dependent.contains(first->base) || first->is(Mark::former) || first->is(Mark::reason));
        const bool is_clause =
            !is_dependent && (std::any_of(first, end, opens_predicate) || (end - first > 3 && is_chinese(first->text)));
        // "I hate the train, too noisy."
        const bool is_remark = has_verb && !is_clause && !is_dependent && begin->tag == Tag::mark &&
                               end == tokens.end() && std::all_of(first, end, [](const Token& token) {
                                   return token.tag == Tag::adjective || token.tag == Tag::mark ||
                                          token.base == "too" || token.is(Mark::filler);
                               });
        if (is_remark) break;
        if (clauses.empty() || (has_verb && is_clause))
            clauses.emplace_back(first, end);
        else
            clauses.back() = {clauses.back().begin(), end};
        has_verb = has_verb || is_clause;
        begin = end;
    }
    std::erase_if(clauses, [](Tokens clause) { return clause.empty(); });
    return clauses;
}

// "It", or a verb with no subject after "and".
void inherit_subject(Clause& clause, const Clause& earlier) {
    clause.subject = earlier.subject;
    clause.stands_alone = false;
    for (const auto& term : earlier.terms | std::views::reverse)
        if (term.in_subject) clause.terms.insert(clause.terms.begin(), term);
}

}  // namespace

bool Clause::announces_change() const {
    return is(Mark::change) || is(Mark::move) || is(Mark::ending) || is(Mark::drop) || is(Mark::former);
}

std::vector<Clause> read_clauses(std::string_view statement, std::string_view topic) {
    const auto text = replace_all(statement, "’", "'");
    std::vector<Clause> clauses;
    for (const auto sentence : sentences_of_line(text)) {
        const auto tokens = tokens_of(sentence);
        const bool asks = trim(sentence).ends_with('?') || sentence.ends_with("？");
        const std::size_t first = clauses.size();
        for (const Tokens part : cut_into_clauses(tokens)) {
            Clause clause = ClauseReader{part, sentence}.take();
            if (asks) clause.marks.set(static_cast<std::size_t>(Mark::doubt));
            if (clause.subject == Subject::unknown && !clauses.empty() && clauses.back().subject == Subject::thing) {
                inherit_subject(clause, clauses.back());
            } else if (clause.subject == Subject::listener && clauses.size() > first && !clause.is(Mark::rule)) {
                inherit_subject(clause, clauses.back());
            } else if (clause.subject == Subject::unknown && clauses.empty() && !topic.empty()) {
                Clause named{.subject = Subject::thing};
                for (const auto& token : tokens_of(topic))
                    if (is_term(token))
                        named.terms.push_back({.text = text_of(token, shape_of(token)), .in_subject = true});
                inherit_subject(clause, named);
            }
            clauses.push_back(std::move(clause));
        }
    }
    return clauses;
}

}  // namespace reme
