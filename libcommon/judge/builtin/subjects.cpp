#include "judge/builtin/subjects.hpp"

#include "base/unicode.hpp"
#include "grammar/people.hpp"
#include "judge/builtin/headings.hpp"
#include "statements/statement.hpp"
#include "workspace/project.hpp"

namespace reme {
Subjects::Subjects(Draft& draft, const std::string& project) {
    for (const auto& path : draft.paths()) {
        const auto note = draft.find(path);
        const Bucket bucket = *bucket_of(draft.workspace(), path);
        const auto name = note ? name_of(*note, path) : "";
        if (!note || bucket == Bucket::procedure || !is_open_to(*note, project) || is_stock_name(name) ||
            is_split_off(*note) || name == project_name(project))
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
}

Subject Subjects::for_phrase(const Phrase& phrase, const Parsed& sentence) const {
    if (const Subject* known = find(phrase.text)) return *known;
    const bool verbatim = sentence.words[phrase.last].tag != Tag::noun;
    return {verbatim ? phrase.text : as_title(phrase.text), Bucket::wiki, verbatim};
}

// A name in its subject, else the subject itself. Of what "we" do, the first thing that is named.
std::optional<Subject> Subjects::of_sentence(const Parsed& sentence) const {
    auto phrases = sentence.subject_phrases();
    const auto names = sentence.names();
    // "My teacher is Marit".
    if (!names.empty() && !phrases.empty() && !phrases[0].is_name &&
        is_role_noun(sentence.words[phrases[0].last].base) && sentence.shows_person(names.front()))
        return for_phrase(names.front(), sentence);
    // The tagger may take "Staging boots" for one thing.
    if (const Phrase* first = phrases.empty() ? nullptr : phrases.data(); first != nullptr && !sentence.verb &&
                                                                          first->first == 0 && first->last == 1 &&
                                                                          sentence.words[1].form == Form::s)
        return for_phrase({0, 0, sentence.words[0].text}, sentence);
    if (phrases.empty()) phrases = sentence.phrases;
    std::erase_if(phrases,
                  [&](const Phrase& phrase) { return character_count(phrase.text) < 2 || contains(phrase.text, "="); });
    if (phrases.empty()) return std::nullopt;
    const auto best = std::ranges::max_element(phrases, {}, [&](const Phrase& phrase) {
        return std::tuple{phrase.is_name || find(phrase.text) != nullptr, phrase.specific};
    });
    return for_phrase(*best, sentence);
}

}  // namespace reme
