#include "judge/builtin/subjects.hpp"

#include "base/unicode.hpp"
#include "grammar/people.hpp"
#include "judge/builtin/headings.hpp"
#include "statements/statement.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

bool is_material(std::string_view word) {
    const auto entry = look_up_word(ascii_lower(word));
    return entry && entry->sort == Sort::substance && entry->classes == "n" && entry->count < 10;
}

// "ternary-cathode makers" and "cobalt usage" are about what their first words name.
std::string_view core_of(const Phrase& phrase, const Parsed& sentence) {
    const Word& head = sentence.words[phrase.last];
    if (phrase.is_name || phrase.first == phrase.last) return phrase.text;
    const Word& before = sentence.words[phrase.last - 1];
    const bool of_makers =
        (head.sort == Sort::person || head.sort == Sort::group) && head.form == Form::s && before.tag == Tag::noun;
    if (is_material(before.text) && head.sort != Sort::thing && head.sort != Sort::substance) return before.text;
    return of_makers && contains(before.text, "-") ? before.text : std::string_view{phrase.text};
}

}  // namespace

Subjects::Subjects(Draft& draft, const std::string& project) {
    for (const auto& path : draft.paths()) {
        const auto note = draft.find(path);
        const Bucket bucket = *bucket_of(draft.workspace(), path);
        const auto name = note ? name_of(*note, path) : "";
        if (!note || bucket == Bucket::procedure || !is_open_to(*note, project) || is_stock_name(name) ||
            is_split_off(*note))
            continue;
        const auto tags = note->frontmatter().tags();
        const bool is_name = bucket == Bucket::personal || has(tags, replace_all(name, " ", "_"));
        add({name, bucket, is_name});
        if (const auto full = bucket == Bucket::personal && !contains(name, " ") ? full_name_in(*note, name) : "";
            !full.empty())
            full_names_[name] = full;
        for (const auto& alias : note->frontmatter().fields["aliases"].texts()) mentions_.add(alias, name);
        if (is_name && !contains(name, " ") && !look_up_word(fold(name))) known_names_.insert(fold(name));
    }
}

std::string full_name_in(const DigestNote& note, const std::string& first_name) {
    for (const auto& statement : note.statements())
        if (const auto text = spoken_form(statement.text); contains(text, first_name + " "))
            for (const auto& name : parse_sentence(text).names())
                if (name.text.starts_with(first_name + " ")) return name.text;
    return {};
}

void Subjects::add(const Subject& subject) {
    by_name_[subject.name] = subject;
    mentions_.add(subject.name, subject.name);
}

const Subject* Subjects::find(std::string_view phrase) const {
    const auto found = by_name_.find(mentions_.lookup(phrase));
    return found == by_name_.end() ? nullptr : &found->second;
}

void Subjects::learn(const std::vector<const Remark*>& remarks) {
    std::vector<std::pair<Phrase, bool>> names;
    for (std::size_t i = 0; i < remarks.size(); ++i) {
        const Parsed& sentence = remarks[i]->sentence;
        for (const auto& phrase : sentence.phrases) ++counts_[phrase.key];
        const auto next = i + 1 < remarks.size() ? remarks[i + 1]->sentence.subject_opener() : "";
        const bool then_he_or_she = next == "he" || next == "she" || next == "他" || next == "她";
        for (const auto& name : sentence.names())
            names.emplace_back(name,
                               sentence.shows_person(name) || (then_he_or_she && name.first == sentence.subject_begin));
    }
    const std::set<std::string> in_digest = [&] {
        std::set<std::string> all;
        for (const auto& [name, subject] : by_name_) all.insert(name);
        return all;
    }();
    std::stable_sort(names.begin(), names.end(),
                     [](const auto& a, const auto& b) { return a.first.text.size() > b.first.text.size(); });
    for (const auto& [name, is_person] : names) {
        const Subject* known = find(name.text);
        // The digest may know it by its first word alone.
        if (const Subject* brief = find(split(name.text, ' ').front());
            known == nullptr && brief != nullptr && brief->is_name && !contains(brief->name, " ") &&
            full_names_.try_emplace(brief->name, name.text).first->second == name.text) {
            mentions_.add(name.text, brief->name);
            known = brief;
        }
        if (known == nullptr)
            add({name.text, is_person ? Bucket::personal : Bucket::wiki, true});
        else if (is_person && !in_digest.contains(known->name))
            by_name_[known->name].bucket = Bucket::personal;
    }
    learn_concepts(remarks);
}

// A material or a compound that facts about different subjects have in common is a subject too.
void Subjects::learn_concepts(const std::vector<const Remark*>& remarks) {
    std::map<std::string, std::pair<std::string, std::set<std::string>>> uses;
    for (const Remark* remark : remarks) {
        const Parsed& sentence = remark->sentence;
        const auto subject = remark->kind == Remark::Kind::fact ? of_sentence(sentence, {}) : std::nullopt;
        if (!subject) continue;
        const auto use = [&](std::string_view text) {
            auto& [spelling, subjects] =
                uses.try_emplace(subject_key(text), as_title(text), std::set<std::string>{}).first->second;
            subjects.insert(subject->name);
        };
        for (const auto& phrase : sentence.phrases)
            if (!phrase.is_name && phrase.first < phrase.last && sentence.words[phrase.first].tag == Tag::noun)
                use(phrase.text);
        for (const auto& word : sentence.words)
            for (const auto part : split(word.text, '-'))
                if (word.tag != Tag::name && is_material(part)) use(part);
    }
    for (const auto& [key, use] : uses)
        if (use.second.size() > 1 && find(use.first) == nullptr) add({use.first});
}

Subject Subjects::for_phrase(const Phrase& phrase, const Parsed& sentence) const {
    const auto core = core_of(phrase, sentence);
    for (const auto text : {std::string_view{phrase.text}, core})
        if (const Subject* known = find(text)) return *known;
    const bool verbatim = sentence.words[phrase.last].tag != Tag::noun;
    return {verbatim ? std::string{core} : as_title(core == phrase.text ? phrase.text : replace_all(core, "-", " ")),
            Bucket::wiki, verbatim};
}

std::optional<Subject> Subjects::most_prominent(const Parsed& sentence, std::size_t first_word) const {
    const Phrase* best = nullptr;
    int most = 0;
    for (const auto& phrase : sentence.phrases) {
        const Subject* known = find(phrase.text);
        if (phrase.first < first_word || (!phrase.specific && known == nullptr)) continue;
        const auto count = counts_.find(phrase.key);
        const int merit = 1 + (known != nullptr ? 2 : 0) + (phrase.first < phrase.last && !phrase.is_name) +
                          (count != counts_.end() && count->second > 1) + (best == nullptr);
        if (merit <= most) continue;
        best = &phrase;
        most = merit;
    }
    return best != nullptr ? std::optional{for_phrase(*best, sentence)} : std::nullopt;
}

std::optional<Subject> Subjects::of_sentence(const Parsed& sentence, const Context& before) const {
    static const WordSet of_person{"he she his her 他 她"};
    static const WordSet of_thing{"it its they their 它 他们 它们"};
    const auto opener = sentence.subject_opener();
    const auto names = sentence.names();
    if (!names.empty() && sentence.verb && *sentence.verb > 0 && sentence.words[*sentence.verb - 1].base == "name")
        return for_phrase(names.front(), sentence);
    if (of_person.contains(opener)) return before.person;
    if (of_thing.contains(opener)) return before.thing;
    if (sentence.words.front().base == "if" && before.same_turn && before.thing) return before.thing;

    const auto phrases = sentence.subject_phrases();
    if (phrases.empty() || opener == "we" || opener == "i" || opener == "我们") return most_prominent(sentence, 0);
    const Phrase& first = phrases.front();
    const Word& head = sentence.words[first.last];
    if (character_count(first.text) == 1) return most_prominent(sentence, 0);
    if (head.tag != Tag::noun || find(core_of(first, sentence)) != nullptr || find(first.text) != nullptr)
        return for_phrase(first, sentence);

    // "My teacher is Marit", "my friend Jonas".
    if (!names.empty() && is_role_noun(head.base)) return for_phrase(names.front(), sentence);
    const auto count = counts_.find(first.key);
    const bool recurs = first.specific && count != counts_.end() && count->second > 1;
    if (recurs && first.first < first.last) return for_phrase(first, sentence);
    for (const auto& phrase : phrases)
        if (phrase.is_name && phrase.specific) return for_phrase(phrase, sentence);

    // "Capacity utilization is 85%" goes on about what was just named.
    const bool is_aspect = head.sort == Sort::abstract || head.sort == Sort::event || head.sort == Sort::message ||
                           head.sort == Sort::measure;
    const bool owned = !sentence.has(Tag::name) &&
                       std::any_of(sentence.words.begin(), sentence.words.end(),
                                   [](const Word& word) { return word.base == "its" || word.base == "their"; });
    if (before.same_turn && before.thing && before.thing->is_name && !recurs &&
        (owned || (is_aspect && first.first == sentence.subject_begin && names.empty() && head.form != Form::ing &&
                   !first.text.ends_with("ing"))))
        return before.thing;
    if (first.specific && (names.empty() || first.first < first.last || recurs || first.first == 0))
        return for_phrase(first, sentence);
    if (auto other = most_prominent(sentence, first.last + 1);
        other && (other->is_name || (!first.specific && contains(other->name, " "))))
        return other;
    return for_phrase(first, sentence);
}

}  // namespace reme
