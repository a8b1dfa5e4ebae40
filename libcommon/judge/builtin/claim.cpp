#include "judge/builtin/claim.hpp"

#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"
#include "grammar/people.hpp"
#include "judge/builtin/extract.hpp"
#include "judge/builtin/headings.hpp"
#include "statements/statement.hpp"
#include "text/sentences.hpp"
#include "text/stem.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

bool marks_change(const Word& word) {
    static const WordSet marks{
        "change move switch update raise lower bump push become new longer actually correction "
        "go get 改 改成 改为 换成 换 变成 挪到 挪 调到 扩 现在 已经"};
    return marks.contains(word.base);
}

// The start of a stem stands for it, so that "delivered" meets "delivery".
std::string term_of(const Word& word) {
    constexpr std::size_t root_bytes = 5;
    auto term = stem(std::string{trim(word.base, "`")});
    return word.sort != Sort::unknown && word.tag != Tag::name && is_ascii(term[0]) ? term.substr(0, root_bytes) : term;
}

Strings common(const Strings& a, const Strings& b) {
    Strings both;
    std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
    return both;
}

Strings without(Strings terms, std::string_view subject) {
    // One subject is asked about for every pair of statements in its note.
    thread_local std::string last_subject;
    thread_local Strings its_terms;
    if (subject != last_subject) {
        its_terms.clear();
        for (const auto& word : tag_words(subject)) its_terms.push_back(term_of(word));
        last_subject = subject;
    }
    for (const auto& term : its_terms) std::erase(terms, term);
    return terms;
}

// The first two words (in Chinese, three characters) of the clause before a word, less any article.
std::string lead_of(const Parsed& sentence, std::size_t word) {
    const Words& words = sentence.words;
    std::size_t first = word;
    while (first > 0 && words[first - 1].tag != Tag::mark && words[first - 1].tag != Tag::conjunction) --first;
    first += first < word && words[first].tag == Tag::determiner;
    if (first + 2 > word || (!words[first].is_nominal() && words[first].tag != Tag::number)) return {};
    if (!is_ascii(words[first].text[0]))
        return words[word].begin < words[first].begin + 9 ? "" : sentence.text.substr(words[first].begin, 9);
    if (words[first].tag == Tag::name || words[first + 1].tag == Tag::auxiliary) return {};
    return ascii_lower(sentence.text.substr(words[first].begin, words[first + 1].end - words[first].begin));
}

std::vector<const Word*> subject_words(const Parsed& sentence) {
    std::vector<const Word*> words;
    for (std::size_t i = sentence.subject_begin; i < sentence.verb.value_or(0); ++i)
        // The lexicon has some heads, such as "retro", as adjectives alone.
        if (sentence.words[i].is_nominal() || (sentence.words[i].tag == Tag::adjective && i + 1 == *sentence.verb))
            words.push_back(&sentence.words[i]);
    return words;
}

// "i", or the relative that the sentence is about; else empty.
std::string person_in(const Parsed& sentence) {
    for (std::size_t i = sentence.subject_begin; i < sentence.verb.value_or(0); ++i)
        if (is_kin_noun(sentence.words[i].base)) return sentence.words[i].base;
    const auto opener = sentence.subject_opener();
    return (opener == "i" || opener == "我") && subject_words(sentence).empty() ? "i" : "";
}

// Verbs that speak of one slot, which holds one name at a time.
Strings families_of(std::string_view text) {
    static const std::pair<std::string, Pattern> families[] = {
        {"home",
         Pattern{
             R"((?i)\b(?:liv(?:es?|ing) in|based in|(?:moved|relocated)(?: back| out| over| house| from \w+)? to)\b|住在|搬到|搬去)"}},
        {"job",
         Pattern{
             R"((?i)\b(?:work(?:s|ing)?(?: as an? \w+(?: \w+)?)? (?:at|for)|joined|new job|hired by)\b|上班|工作|入职|跳槽)"}},
        {"liking", Pattern{R"((?i)\b(?:prefers?|favou?rite|rather)\b|喜欢|偏好)"}},
        {"use",
         Pattern{
             R"((?i)\b(?:us(?:es?|ing)|runs on|(?:hosted|kept|stored) (?:on|in)|comes? from|(?:switched|migrated|moved)(?: \w+){0,4} to)\b|使用|用的是|放在|改用|换成|迁到)"}}};
    static const Pattern to_a_version{R"(\bto \pL+ v?\d+\.\d)"};  // "moved to Python 3.12" tells of no home
    Strings found;
    for (const auto& [name, pattern] : families)
        if (pattern.occurs_in(text) && (name != "home" || !to_a_version.occurs_in(text))) found.push_back(name);
    return found;
}

}  // namespace

Claim::Claim(std::string_view statement)
    : sentence_{parse_sentence(without_day_said(spoken_form(statement)))},
      families_{families_of(sentence_.text)},
      negated_{has_cue(sentence_.text, Cue::negation)},
      changes_{has_cue(sentence_.text, Cue::change)},
      corrects_{has_cue(sentence_.text, Cue::correction)},
      ends_{has_cue(sentence_.text, Cue::ending)} {
    if (const auto clauses = split_clauses(sentence_.text); !clauses.empty())
        first_clause_ = statement_id(clauses.front());
    read_data();
    for (const auto& word : sentence_.words)
        if ((word.is_nominal() || word.tag == Tag::verb || word.tag == Tag::adjective) && !marks_change(word) &&
            !has_datum(term_of(word)))
            add_once(terms_, term_of(word));
    std::sort(terms_.begin(), terms_.end());
}

void Claim::read_data() {
    static const WordSet before_former{"from not of than was off leave quit drop replace 从 不是"};
    static const Pattern clock{R"(\d\d?(?::\d\d)?(?:am|pm)|\d\d?:\d\d)"};
    const Words& words = sentence_.words;
    std::string label;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Word& word = words[i];
        const bool in_predicate = i > sentence_.verb.value_or(0);
        const bool is_day =
            word.tag == Tag::time && !has_cue(word.text, Cue::relative) && word.base != "现在" && word.base != "每周";
        const bool is_name =
            in_predicate && (word.tag == Tag::name || word.tag == Tag::code ||
                             (word.tag == Tag::noun && word.sort == Sort::unknown && is_ascii(word.text[0])));
        std::size_t before = i - 1;
        while (before < i &&
               (words[before].tag == Tag::determiner || words[before].base == "on" || words[before].base == "port"))
            --before;
        const bool former = before < i && before_former.contains(words[before].base) &&
                            (words[before].base != "of" || (before > 0 && words[before - 1].base == "instead"));
        if (word.tag == Tag::number || is_day || is_name) {
            const Shape shape = is_day                     ? Shape::day
                                : is_name                  ? Shape::name
                                : word.text.ends_with('%') ? Shape::percent
                                : clock.matches(word.base) ? Shape::clock
                                : !is_alnum(word.text[0]) && word.text.find_first_of("0123456789") != std::string::npos
                                    ? Shape::money
                                    : Shape::count;
            const std::size_t next = i + 1 + (i + 1 < words.size() && words[i + 1].text == "个");
            const bool has_unit = shape == Shape::count && next < words.size() && words[next].tag == Tag::noun;
            data_.push_back({shape, is_day ? std::string{trim(word.base, "s")} : term_of(word), label,
                             has_unit ? term_of(words[next]) : "", former, word.begin, lead_of(sentence_, i)});
        } else if (former && word.tag == Tag::noun) {
            data_.push_back({Shape::name, term_of(word), label, {}, true, word.begin});
        }
        if (word.is_nominal()) label = term_of(word);
    }
}

bool Claim::shares_lead(std::string_view text) const {
    const auto lower = ascii_lower(text);
    return std::any_of(data_.begin(), data_.end(),
                       [&](const Datum& datum) { return !datum.lead.empty() && contains(lower, datum.lead); });
}

bool Claim::has_datum(const std::string& text) const {
    return std::any_of(data_.begin(), data_.end(), [&](const Datum& datum) { return datum.text == text; });
}

bool Claim::repeats(const Claim& other) const {
    return says_no_more_than(other) || (first_clause_ == other.first_clause_ && has_mere_afterthought());
}

// Whether what follows its main clause has nothing definite in it.
bool Claim::has_mere_afterthought() const {
    const auto clauses = split_clauses(sentence_.text);
    if (clauses.size() < 2 || announces_change() || has_cue(sentence_.text, Cue::relative)) return false;
    const Claim main{clauses.front()};
    return main.data_.size() == data_.size() && main.sentence_.words.size() > 4 && main.sentence_.verb;
}

std::string Claim::left_standing(const Claim& old) const {
    static const Pattern joint{R"((?:[,;] (?:and |but )?| and |，|；))"};
    static const Pattern dependent{R"((?i)^(?:because|so|since|which|as|when|if|not|因为|所以))"};
    const std::string& text = old.sentence_.text;
    const auto same_lead = [&](const Datum& was) {
        return std::any_of(data_.begin(), data_.end(),
                           [&](const Datum& is) { return !is.lead.empty() && is.lead == was.lead; });
    };
    const bool by_lead = std::any_of(old.data_.begin(), old.data_.end(), same_lead);
    const auto is_outdated = [&](const Datum& was) {
        if (by_lead) return same_lead(was);
        const auto rivals = [&](const Datum& is) {
            return is.former ? is.text == was.text
                             : is.shape == was.shape && !old.has_datum(is.text) &&
                                   (is.unit == was.unit || is.unit.empty() || was.unit.empty()) &&
                                   (is.shape != Shape::count || is.label == was.label || is.unit == was.unit);
        };
        return std::any_of(data_.begin(), data_.end(), rivals);
    };
    for (const auto& found : joint.find_all(text)) {
        const std::size_t cut = begin_in(text, found[0]);
        int outdated[2] = {};
        int standing[2] = {};
        for (const auto& datum : old.data_)
            (is_outdated(datum) ? outdated : standing)[datum.place > cut] +=
                !has_datum(datum.text) || is_outdated(datum);
        if (outdated[0] == 0 && outdated[1] > 0 && standing[0] > 0) return text.substr(0, cut);
        auto rest = text.substr(end_in(text, found[0]));
        if (outdated[1] == 0 && outdated[0] > 0 && standing[1] > 0 && !dependent.occurs_in(rest) &&
            tag_words(rest).size() > 3)
            return as_title(rest);
    }
    return {};
}

bool Claim::says_no_more_than(const Claim& other) const {
    const auto within = [](const Claim& a, const Claim& b) {
        auto next = b.data_.begin();  // in the same order
        return std::all_of(a.data_.begin(), a.data_.end(), [&](const Datum& datum) {
            next = std::find_if(next, b.data_.end(),
                                [&](const Datum& other_datum) { return other_datum.text == datum.text; });
            return next != b.data_.end();
        });
    };
    if (!std::includes(other.terms_.begin(), other.terms_.end(), terms_.begin(), terms_.end()) || !within(*this, other))
        return false;
    const bool dated = has_cue(sentence_.text, Cue::relative) || has_cue(other.sentence_.text, Cue::relative);
    // The order of the words tells "tabs over spaces" from "spaces over tabs".
    const auto order_in = [](const Claim& a, const Claim& b) {
        Strings order;
        for (const auto& word : a.sentence_.words)
            if (word.is_nominal() && (has(b.terms_, term_of(word)) || b.has_datum(term_of(word))))
                add_once(order, term_of(word));
        return order;
    };
    // Saying part of a choice is not repeating it, and neither is saying that something has changed.
    const bool whole = terms_.size() == other.terms_.size() && data_.size() == other.data_.size();
    if ((!whole && (announces_change() || has(families_, "liking"))) || contains(sentence_.text, "* ")) return false;
    return !dated && negated_ == other.negated_ && ends_ == other.ends_ && terms_.size() + data_.size() > 1 &&
           order_in(*this, other) == order_in(other, *this) && sentence_.is_past() == other.sentence_.is_past();
}

// "A timeout of 30 seconds" and "a retry delay of 5 seconds": each names a property that the other does not.
bool Claim::is_of_another_property(const Datum& is, const Datum& was, const Claim& old) const {
    const auto names_its_own = [](const Datum& datum, const Claim& claim, const Claim& other) {
        const auto lead = std::string_view{claim.sentence_.text}.substr(0, datum.place);
        return lead.ends_with(" of ") && !has(other.terms_, datum.label) && !other.has_datum(datum.label);
    };
    return names_its_own(is, *this, old) && names_its_own(was, old, *this);
}

// Whether this gives a new value where `old` has one that this does not repeat.
int Claim::conflict_in_data(const Claim& old, std::size_t shared, std::size_t fewer, bool same_thing) const {
    const bool same_family = !common(families_, old.families_).empty();
    int best = 0;
    for (const auto& was : old.data_) {
        const auto kept = [&](const Datum& datum) { return datum.text == was.text && !datum.former; };
        if (was.former || std::any_of(data_.begin(), data_.end(), kept)) continue;
        for (const auto& is : data_) {
            if (is.former || is.shape != was.shape || old.has_datum(is.text)) continue;
            if (!is.unit.empty() && !was.unit.empty() && is.unit != was.unit) continue;
            const bool same_label = !is.label.empty() && is.label == was.label;
            if (is.shape != Shape::name && is_of_another_property(is, was, old)) continue;
            const bool rare_shape = is.shape == Shape::clock || is.shape == Shape::day;
            const bool fits =
                is.shape == Shape::name
                    ? (same_family && (shared > 0 || fewer <= 2 || !has(families_, "use") || has(families_, "home"))) ||
                          (shared > 0 && shared == fewer)
                    : same_label ||
                          (shared > 0 &&
                           (2 * shared >= fewer || rare_shape || (!is.unit.empty() && is.unit == was.unit))) ||
                          (same_thing && (rare_shape || fewer == 0 || (!is.unit.empty() && is.unit == was.unit)));
            if (fits || (!is.lead.empty() && is.lead == was.lead))
                best = std::max(best, 2 + same_label + static_cast<int>(shared));
        }
    }
    return best;
}

// My son is not my daughter, nor I; "staging Redis" is not "staging", nor the staging cache the staging database.
bool Claim::is_about_another(const Claim& old, std::string_view subject) const {
    const auto person = person_in(sentence_);
    const auto old_person = person_in(old.sentence_);
    if (!person.empty() && !old_person.empty()) return person != old_person;
    const auto own_words = subject_words(sentence_);
    const auto old_words = subject_words(old.sentence_);
    const auto is_named = [](const Word* word) {
        return word->tag != Tag::noun || (word->sort == Sort::unknown && is_ascii(word->text[0]));
    };
    const bool old_is_named = std::any_of(old_words.begin(), old_words.end(), is_named);
    if (person == "i" && old_is_named) return !names_subject_of(old);
    if (old_person == "i" && !own_words.empty()) return std::any_of(own_words.begin(), own_words.end(), is_named);

    const auto only_in = [&](const std::vector<const Word*>& words, const Claim& other) {
        std::vector<const Word*> found;
        for (const Word* word : words)
            if (!contains(fold(other.sentence_.text), term_of(*word)) && !contains(fold(subject), word->base))
                found.push_back(word);
        return found;
    };
    const auto own_only = only_in(own_words, old);
    const auto old_only = only_in(old_words, *this);
    const bool overlap = own_only.size() < own_words.size();
    const bool own_is_named = std::any_of(own_only.begin(), own_only.end(), is_named);
    if (overlap) {
        const bool heads_differ = !old_words.empty() && has(own_only, own_words.back()) &&
                                  !contains(fold(sentence_.text), term_of(*old_words.back()));
        return own_is_named ||
               (!own_only.empty() && (!old_only.empty() || heads_differ) && is_ascii(sentence_.text[0]));
    }
    return own_is_named && old_is_named && !old_only.empty();
}

// Whether both tell what is used or liked, but not for the same thing: a linter is no package manager, nor is a town.
bool Claim::is_another_choice(const Claim& old) const {
    static const WordSet choosing{"use prefer favourite favorite 使用 用 改用 喜欢 偏好"};
    const Strings both = common(families_, old.families_);
    if (both.empty() || has(both, "home") || has(both, "job")) return false;
    bool has_purpose = false;
    for (const auto& [one, other] : {std::pair{this, &old}, std::pair{&old, this}})
        for (const auto& word : one->sentence_.words) {
            if (choosing.contains(word.base)) continue;
            const auto term = term_of(word);
            const bool is_term = has(one->terms_, term);
            if ((is_term || one->has_datum(term)) && (has(other->terms_, term) || other->has_datum(term))) return false;
            has_purpose = has_purpose || is_term;
        }
    return has_purpose || has(families_, "home") || has(old.families_, "home");
}

bool Claim::names_subject_of(const Claim& old) const {
    const auto words = subject_words(old.sentence_);
    return std::any_of(words.begin(), words.end(),
                       [&](const Word* word) { return contains(fold(sentence_.text), word->base); });
}

int Claim::replaces(const Claim& old, std::string_view subject, std::string_view own_subject) const {
    static const Pattern adds_or_denies{
        R"((?i)\b(?:also|too|as well|another|second)\b|(?:\bnot|n['’]t|\bnever) (?:yet |been )*(?:mov|chang|switch|migrat)|没有?[改换变搬迁]|也)"};
    if (!announces_change() && terms_ != old.terms_) return 0;
    if ((!ends_ && adds_or_denies.occurs_in(sentence_.text)) || is_about_another(old, subject)) return 0;
    const Strings own_terms = without(terms_, subject);
    const Strings old_terms = without(old.terms_, subject);
    const std::size_t shared = common(own_terms, old_terms).size();
    const std::size_t fewer = std::min(own_terms.size(), old_terms.size());
    const bool same_note = subject_key(subject) == subject_key(own_subject);
    const bool names_subject =
        own_terms.size() < terms_.size() || has_datum(stem(ascii_lower(split(subject, ' ').front())));
    if (!same_note && !names_subject && !shares_lead(old.sentence_.text)) return 0;
    // What happened stays so, unless it was told wrong.
    if (old.sentence_.is_past() && !old.changes_ && !corrects_ && !has_cue(old.sentence_.text, Cue::decision)) return 0;

    const bool has_figures =
        std::any_of(data_.begin(), data_.end(), [](const Datum& datum) { return datum.shape != Shape::name; });
    if (!announces_change()) {
        const auto names = [](const Claim& claim) {
            Strings all;
            for (const auto& datum : claim.data_)
                if (datum.shape == Shape::name || (datum.text.size() == 4 && datum.text.starts_with("20")))
                    all.push_back(datum.text);
            return all;
        };
        const bool restates = same_note && has_figures && names(*this) == names(old) && !sentence_.is_past() &&
                              !has_cue(sentence_.text, Cue::relative);
        return restates ? conflict_in_data(old, shared, fewer, true) : 0;
    }

    for (const auto& datum : data_) {
        const auto current = [&](const Datum& other) { return other.text == datum.text && !other.former; };
        const bool old_has_it = std::any_of(old.data_.begin(), old.data_.end(), current) || has(old.terms_, datum.text);
        if (datum.former && old_has_it &&
            (shared > 0 || fewer <= 2 || datum.shape != Shape::name || !common(families_, old.families_).empty()))
            return 10 + static_cast<int>(shared);
    }
    // It says which name it replaces, and that is not one of these.
    const auto is_former_name = [](const Datum& datum) { return datum.former && datum.shape == Shape::name; };
    const auto is_elsewhere = [&](const Datum& datum) {
        return is_former_name(datum) && !contains(fold(old.sentence_.text), datum.text);
    };
    if (!has_figures && !ends_ && shared == 0 && std::any_of(data_.begin(), data_.end(), is_elsewhere) &&
        common(families_, old.families_).empty())
        return 0;
    if (is_stock_name(subject) && is_another_choice(old)) return 0;
    if (ends_ && !old.ends_) {
        const auto matched =
            std::count_if(data_.begin(), data_.end(), [&](const Datum& datum) { return old.has_datum(datum.text); });
        const std::size_t alike = shared + static_cast<std::size_t>(matched);
        if (alike > 0 && 2 * alike >= own_terms.size() + data_.size()) return 5 + static_cast<int>(alike);
    }
    // A phrase such as "nightly run" is one thing with few properties; a firm or a person has many.
    const bool same_thing =
        !is_upper(subject.back()) &&
        std::none_of(sentence_.words.begin(), sentence_.words.end(),
                     [&](const Word& word) { return word.tag == Tag::name && subject.starts_with(word.text); }) &&
        names_subject;
    if (const int conflict = conflict_in_data(old, shared, fewer, same_thing)) return conflict;
    const bool both_choose =
        has(families_, "liking") && has(old.families_, "liking") && common(terms_, old.terms_).size() >= 2;
    const bool turns_against =
        negated_ && !old.negated_ && has_cue(sentence_.text, Cue::taste) && has(old.families_, "liking") && shared > 0;
    if (turns_against) return 1;
    return both_choose ? 1 + static_cast<int>(shared) : 0;
}

}  // namespace reme
