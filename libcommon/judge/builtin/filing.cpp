#include "judge/builtin/filing.hpp"

#include "base/unicode.hpp"
#include "changes/placement.hpp"
#include "dialog/dialog.hpp"
#include "grammar/backing.hpp"
#include "grammar/claim.hpp"
#include "judge/builtin/headings.hpp"
#include "statements/rule_lists.hpp"
#include "statements/statement.hpp"
#include "text/wording.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

// How many statements must name something before it has a note. A project's note is a good home, so there it takes
// more.
constexpr std::ptrdiff_t mentions_of_name = 2;
constexpr std::ptrdiff_t mentions_of_topic = 3;
constexpr std::ptrdiff_t more_in_project = 2;

// "Staging listens on ...", "My colleague Maya leads ...", but not "The kettle is ..." or "Kettles are ...".
bool is_told_by_name(const Subject& subject, const Parsed& sentence) {
    return sentence.verb && std::ranges::any_of(sentence.subject_phrases(), [&](const Phrase& phrase) {
               const bool is_bare = phrase.first == 0 && phrase.last == 0 && sentence.words[0].form != Form::s &&
                                    !is_chinese(phrase.text);
               return contains(subject.name, phrase.text) &&
                      (subject.is_person() || (phrase.last + 1 == sentence.verb && (phrase.is_name || is_bare)));
           });
}

std::string key_of(std::string_view statement) { return " " + join(words_of(statement), " ") + " "; }

}  // namespace

Filer::Filer(const std::vector<Reading>& readings, Subjects& subjects, const std::string& project, Draft& draft)
    : subjects_{subjects}, project_{project}, draft_{draft} {
    for (const auto& reading : readings)
        for (const auto& remark : reading.remarks)
            if (remark.lasts() && remark.episode == 0) said_.insert(key_of(remark.sentence.text));
    for (const auto& path : said_.empty() ? std::set<std::string>{} : draft.paths()) {
        const auto note = draft.find(path);
        const auto name = note ? name_of(*note, path) : "";
        if (note && note->frontmatter().text("project") == project &&
            (is_stock_name(name) || name == project_name(project)))
            for (const auto& statement : note->statements())
                said_.insert(key_of(without_day_said(spoken_form(statement.text))));
    }
}

bool Filer::deserves_note(const Subject& subject, const Reading& reading, const Parsed& sentence) {
    if (draft_.find(path_for(
            {.name = subject.name, .bucket = subject.bucket, .project = subject.is_person() ? "" : project_}, draft_)))
        return true;
    if (reading.note().from_document) return false;
    // Whoever asks to have something remembered has chosen its subject.
    if (reading.note().remembered) return true;
    const bool is_everyday = !subject.is_name && !contains(subject.name, " ") && is_everyday_word(subject.name);
    if (!is_everyday && (project_.empty() || subject.is_person()) && is_told_by_name(subject, sentence)) return true;
    const auto name =
        key_of(subject.is_name && is_capitalised(subject.name) ? split(subject.name, ' ').front() : subject.name);
    return !is_everyday &&
           std::ranges::count_if(said_, [&](const std::string& said) { return contains(said, name); }) >=
               (subject.is_name ? mentions_of_name : mentions_of_topic) +
                   (project_.empty() || subject.is_person() ? 0 : more_in_project);
}

std::optional<Subject> Filer::own_subject(const Reading& reading, const Remark& remark) {
    const Parsed& sentence = remark.sentence;
    const auto opener = sentence.subject_opener();
    const bool is_of_speaker = opener == "i" || opener == "我";
    if (contains(sentence.text, "? ") || remark.label == Label::rule || remark.label == Label::taste ||
        (is_of_speaker && remark.label != Label::decision))
        return std::nullopt;
    auto subject = subjects_.of_sentence(sentence);
    const bool is_of_life = remark.label == Label::life || remark.label == Label::plan || reading.among_people;
    if (!subject || (is_of_life && !subject->is_name) || (subject->is_person() && reading.note().from_document) ||
        !deserves_note(*subject, reading, sentence))
        return std::nullopt;
    return subject;
}

Filing Filer::place(const Reading& reading, const Remark& remark) {
    const Parsed& sentence = remark.sentence;
    const auto section = section_for(remark);
    if (const auto subject = own_subject(reading, remark))
        return {*subject, subject->is_person() ? "" : project_, remark.label == Label::decision ? section : ""};
    if (reading.note().from_document) return {{reading.note().name}, project_};
    const auto& speaker = reading.block_of(remark).speaker.name;
    if (!reading.among_people && (remark.label == Label::rule || remark.label == Label::taste)) {
        // What is asked of a chat assistant is not meant for the agents.
        if (project_.empty() && (remark.label == Label::taste || !is_host_session(reading.note().session)))
            return {{name_for_preference(sentence), Bucket::personal}};
        const auto project = is_for_everywhere(reading.block_of(remark).text) ? "" : project_;
        return {{rule_list_name(project), Bucket::personal}, project};
    }
    if (reading.among_people || remark.label == Label::life || (remark.label == Label::plan && project_.empty()))
        return {{speaker.empty() ? name_for_self(sentence) : speaker, Bucket::personal, true}, {}, section};
    return {{project_.empty() ? name_for_the_rest(sentence) : project_name(project_)}, project_, section};
}

}  // namespace reme
