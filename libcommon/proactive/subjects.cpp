#include <map>
#include <set>

#include "base/unicode.hpp"
#include "grammar/topics.hpp"
#include "proactive/findings.hpp"
#include "text/sentences.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

constexpr std::size_t subjects_of_note = 4;
constexpr std::size_t max_subjects = 3;
constexpr std::size_t min_days = 3;
constexpr std::size_t min_notes = 4;  // on fewer days

struct Subject {
    std::string name;
    std::vector<const DayNote*> notes;
    std::set<Date> days;
};

// Whoever is speaking, and the project itself, come up every day.
Strings subjects_in(const DayNote& note) {
    Strings sentences;
    Strings given{subject_key(project_name(note.project))};
    for (const auto& jotting : note.jottings) {
        add_once(given, subject_key(jotting.speaker));
        if (jotting.occasion == Occasion::assistant || jotting.box != Jotting::Box::none) continue;
        for (auto& sentence : split_sentences(jotting.text)) sentences.push_back(std::move(sentence.text));
    }
    Strings names;
    for (const auto& topic : rank_topics(sentences))
        if (topic.phrase.specific && names.size() < subjects_of_note && !has(given, topic.phrase.key))
            names.push_back(topic.phrase.text);
    return names;
}

}  // namespace

void follow_subjects(const std::vector<DayNote>& notes, Topics& topics) {
    std::map<std::string, Subject> by_key;
    for (const auto& note : notes) {
        for (const auto& name : note.day + carry_forward_days > notes.back().day ? subjects_in(note) : Strings{}) {
            Subject& subject = by_key.try_emplace(subject_key(name), Subject{name}).first->second;
            add_once(subject.notes, &note);
            subject.days.insert(note.day);
        }
    }
    std::vector<Subject> subjects;
    for (auto& [key, subject] : by_key) {
        const auto is_in_title = [&, &wanted = key](const Interest& topic) {
            return topic.kind == Interest::Kind::follow_up && contains(subject_key(topic.title), wanted);
        };
        // What nearly every note names is the setting of the user's work, and no news to them.
        if (notes.size() > min_notes && 3 * subject.notes.size() > 2 * notes.size()) continue;
        if ((subject.days.size() >= min_days || (subject.days.size() > 1 && subject.notes.size() >= min_notes)) &&
            std::none_of(topics.open.begin(), topics.open.end(), is_in_title))
            subjects.push_back(std::move(subject));
    }
    std::stable_sort(subjects.begin(), subjects.end(),
                     [](const auto& a, const auto& b) { return a.notes.size() > b.notes.size(); });
    subjects.resize(std::min(subjects.size(), max_subjects));

    for (const auto& subject : subjects) {
        Interest topic = found_in(*subject.notes.back(), {}, 0.5);
        topic.kind = Interest::Kind::interest_extend;
        topic.title = as_title(subject.name);
        topic.first_seen = *subject.days.begin();
        topic.reason =
            is_chinese(subject.name)
                ? fmt::format("在 {} 天的 {} 篇笔记里反复出现", subject.days.size(), subject.notes.size())
                : fmt::format("It came up in {} notes on {} days", subject.notes.size(), subject.days.size());
        topic.paths.clear();
        for (const DayNote* note : subject.notes) {
            topic.paths.push_back(note->path);
            if (note->project != topic.project) topic.project.clear();
        }
        take_finding({topic}, topics);
    }
}

}  // namespace reme
