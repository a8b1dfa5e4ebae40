#include "judge/builtin/built_in_judge.hpp"

#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/classify.hpp"
#include "grammar/cues.hpp"
#include "grammar/topics.hpp"
#include "judge/builtin/headings.hpp"
#include "judge/builtin/subjects.hpp"
#include "secrets/redaction.hpp"
#include "statements/statement.hpp"

namespace reme {
namespace {

using Kind = Remark::Kind;

// A daily note, read as a conversation: each block is a turn.
struct Reading {
    const PendingNote& pending;
    bool among_people = false;
    std::vector<Remark> remarks;

    const SourceBlock& block_of(const Remark& remark) const { return pending.note.blocks[remark.turn]; }
};

Reading read_note(const PendingNote& pending, const KnownNames& names) {
    Reading reading{pending, pending.note.is_among_people()};
    std::vector<Turn> turns;
    turns.reserve(pending.note.blocks.size());
    for (const auto& block : pending.note.blocks)
        turns.push_back(
            {spoken_form(block.text), block.speaker.name, block.speaker.role == Role::assistant, reading.among_people,
             pending.note.remembered,
             block.in_list && !turns.empty() && pending.note.blocks[turns.size() - 1].speaker == block.speaker});
    reading.remarks = read_turns(turns, names);
    return reading;
}

StatementKind kind_of(const Remark& remark, const Subject& subject) {
    if (subject.bucket == Bucket::procedure) return StatementKind::step;
    if (remark.kind == Kind::decision) return StatementKind::decision;
    if (remark.kind != Kind::preference) return StatementKind::fact;
    return has_cue(remark.sentence.text, Cue::taste) ? StatementKind::preference : StatementKind::rule;
}

bool is_for_this_project(std::string_view text) {
    static const Pattern here{
        R"((?i)\b(?:this|our) (?:project|repo|repository|codebase|service)\b|\w/\w|这个(?:项目|仓库)|本项目)"};
    return here.occurs_in(text);
}

class Extractor {
public:
    Extractor(const std::vector<PendingNote>& notes, Relations& relations, Draft& draft)
        : relations_{relations}, draft_{draft}, project_{notes.front().note.project}, subjects_{draft, project_} {
        readings_.reserve(notes.size());
        for (const auto& pending : notes) readings_.push_back(read_note(pending, subjects_.known_names()));
        std::vector<const Remark*> all;
        for (const auto& reading : readings_)
            for (const auto& remark : reading.remarks) all.push_back(&remark);
        for (const Remark* remark : all) folded_.push_back(fold(remark->sentence.text));
        subjects_.learn(all);
    }

    std::vector<Unit> run() && {
        for (const auto& reading : readings_) {
            take_statements(reading);
            take_troubleshooting(reading);
        }
        return std::move(units_);
    }

private:
    // Whether it is new, and can be a statement at all.
    bool is_usable(const Reading& reading, const Remark& remark) {
        const Source& note = reading.pending.note;
        const std::string& quote = remark.sentence.text;
        const auto match = draft_.source(note.path).quotes.find(quote);
        // ReMe 0.1.0 made one statement of all that was remembered in one go.
        if (const SourceBlock& block = reading.block_of(remark);
            note.remembered && block.text != quote && !draft_.table().uses_of(block.text, {}, note.path).empty())
            return false;
        return match && !is_too_short(quote, *match) && !contains(quote, redacted_mark) &&
               (reading.block_of(remark).changes_back ||
                draft_.table().quotes_for(statement_id(statement_for(quote, note)), {}, note.path).empty());
    }

    void file(const Subject& subject, const std::string& project, const Reading& reading, const Remark& remark,
              std::string section) {
        auto unit = std::find_if(units_.begin(), units_.end(), [&](const Unit& other) {
            return other.bucket == subject.bucket && other.project == project &&
                   subject_key(other.name) == subject_key(subject.name);
        });
        if (unit == units_.end())
            unit = units_.insert(unit, {subject.name, subject.bucket, remark.sentence.text, project});
        const auto same = [&](const Evidence& other) {
            return other.quote == remark.sentence.text && other.source == reading.pending.note.path;
        };
        if (reading.block_of(remark).changes_back || std::none_of(unit->evidence.begin(), unit->evidence.end(), same))
            unit->evidence.push_back(
                {reading.pending.note.path, remark.sentence.text, std::move(section), kind_of(remark, subject)});
        add_once(unit->blocks, reading.block_of(remark).id);
    }

    void file_under(const Subject& subject, const Reading& reading, const Remark& remark, std::string section) {
        if (subject.is_person() && reading.pending.note.from_document) return;
        file(subject, subject.is_person() ? "" : project_, reading, remark, std::move(section));
    }

    static Subject speaker_of(const Reading& reading, const Remark& remark) {
        const auto& name = reading.block_of(remark).speaker.name;
        return {name.empty() ? name_for_self(remark.sentence) : name, Bucket::personal, true};
    }

    // A document names many things once, and those belong with the document's own subject.
    bool is_passing(const Subject& subject) const {
        const auto name = fold(subject.name);
        const auto names_it = [&](const std::string& sentence) { return contains(sentence, name); };
        const auto first = std::find_if(folded_.begin(), folded_.end(), names_it);
        return first == folded_.end() || std::none_of(first + 1, folded_.end(), names_it);
    }

    // Nothing if it is not clear what the remark is about.
    std::optional<Subject> subject_of(const Reading& reading, const Remark& remark,
                                      const Subjects::Context& context) const {
        const Parsed& sentence = remark.sentence;
        if (remark.kind == Kind::preference && !reading.among_people)
            return Subject{name_for_preference(sentence), Bucket::personal};
        // "My colleague Maya lives in Leeds" is about her.
        if (remark.kind == Kind::personal && !reading.among_people && sentence.subject_opener() == "my")
            for (const auto& name : sentence.names())
                if (const Subject named = subjects_.for_phrase(name, sentence);
                    name.last < sentence.verb && named.is_person())
                    return named;
        if (remark.kind == Kind::preference || remark.kind == Kind::personal) return speaker_of(reading, remark);
        if (remark.kind == Kind::method)
            return Subject{name_of_method(sentence, reading.pending.note.name), Bucket::procedure};
        auto subject = subjects_.of_sentence(sentence, context);
        // Between friends, little lasts but what is said of the speaker, or of a named someone or something.
        const auto named = sentence.subject_phrases();
        const bool of_name = (!named.empty() && named.front().is_name) || (subject && subject->is_person());
        if (reading.among_people && !of_name && remark.kind != Kind::decision && !sentence.has(Tag::code) &&
            std::none_of(sentence.text.begin(), sentence.text.end(), is_digit))
            return std::nullopt;
        if (reading.among_people && !of_name &&
            (is_about_speaker(sentence) || named.empty() || !named.front().specific ||
             has_cue(sentence.text, Cue::life)))
            return is_about_speaker(sentence) ? std::optional{speaker_of(reading, remark)} : std::nullopt;
        if (subject && reading.pending.note.from_document && !subject->is_name && is_passing(*subject))
            return Subject{reading.pending.note.name};
        if (!subject && reading.pending.note.remembered) return Subject{reading.pending.note.name};
        return subject;
    }

    void take_statements(const Reading& reading) {
        Subjects::Context context;
        std::optional<Subject> method;
        std::size_t context_turn = 0;
        for (const auto& remark : reading.remarks) {
            if (remark.turn > context_turn + 1) context = {};
            context.same_turn = remark.turn == context_turn;
            const auto subject = remark.kind == Kind::step ? method : subject_of(reading, remark, context);
            if (remark.kind == Kind::method) method = subject;
            if (subject && remark.lasts() && !remark.is_troubleshooting() && reading.pending.is_new[remark.turn] &&
                is_usable(reading, remark))
                take_statement(*subject, reading, remark);
            else if (reading.pending.is_new[remark.turn] && !remark.is_troubleshooting())
                take_if_it_replaces(reading, remark, subject ? subject->name : "");

            if (reading.block_of(remark).speaker == Speaker{Role::assistant, {}}) continue;
            context_turn = remark.turn;
            if (subject && subject->bucket == Bucket::wiki &&
                (subject->is_name || (remark.lasts() && !remark.is_troubleshooting())))
                context.thing = subject;
            else if (remark.is_troubleshooting())
                context.thing.reset();
            for (const auto& name : remark.sentence.names())
                if (const Subject named = subjects_.for_phrase(name, remark.sentence); named.is_person())
                    context.person = named;
        }
    }

    // A sentence that would not last by itself does if it outdates a statement. It goes where that one is.
    void take_if_it_replaces(const Reading& reading, Remark remark, const std::string& topic) {
        const Evidence evidence{reading.pending.note.path, remark.sentence.text};
        if (reading.block_of(remark).speaker == Speaker{Role::assistant, {}} || reading.pending.note.from_document ||
            !may_outdate(remark.sentence))
            return;
        const Claim& claim = relations_.claim_of(evidence.quote, topic);
        const auto take = [&](const std::string& name, Bucket bucket, const std::string& project,
                              std::optional<StatementKind> kind) {
            remark.kind =
                kind == StatementKind::rule || kind == StatementKind::preference ? Kind::preference : Kind::fact;
            if (is_usable(reading, remark)) file({name, bucket}, project, reading, remark, {});
        };
        for (const Unit& unit : units_)
            for (const auto& earlier : unit.bucket == Bucket::procedure ? std::span<const Evidence>{} : unit.evidence)
                if (claim.replaces(relations_.claim_of(earlier.quote, unit.name)))
                    return take(std::string{unit.name}, unit.bucket, std::string{unit.project}, earlier.kind);
        for (const auto& project : std::set{project_, std::string{}}) {
            for (const auto& old :
                 relations_.of(evidence, {.name = topic, .project = project}, {}, {}, draft_).replaced) {
                const auto note = draft_.find(old.path);
                const Bucket bucket = *bucket_of(draft_.workspace(), old.path);
                if (project == project_ || bucket == Bucket::personal)
                    return take(name_of(*note, old.path), bucket, project,
                                draft_.statuses().traits_of(*note->statement(old.id), old.path).kind);
            }
        }
    }

    void take_statement(const Subject& subject, const Reading& reading, const Remark& remark) {
        if (remark.kind == Kind::preference && !reading.among_people) {
            // A rule that names a command is about the code at hand, unless it says otherwise.
            static const Pattern general{
                R"((?i)\b(?:I|my|everywhere|(?:all|any|every) (?:\w+ )?(?:project|repo)\w*)\b)"};
            const auto& text = remark.sentence.text;
            const bool local = !project_.empty() && (is_for_this_project(text) ||
                                                     (remark.sentence.has(Tag::code) && !general.occurs_in(text)));
            const auto name = local ? name_for_conventions(project_, remark.sentence) : subject.name;
            if (!reading.pending.note.from_document)
                file({name, Bucket::personal}, local ? project_ : "", reading, remark, {});
            return;
        }
        file_under(subject, reading, remark, section_for(remark));
    }

    // An episode runs from a problem to its fix.
    void take_troubleshooting(const Reading& reading) {
        std::vector<const Remark*> episode;
        bool solved = false;
        for (const auto& remark : reading.remarks) {
            if (!remark.is_troubleshooting()) continue;
            if (solved && remark.kind == Kind::problem) take_episode(reading, std::exchange(episode, {}));
            solved = remark.kind == Kind::fix || (solved && !episode.empty());
            episode.push_back(&remark);
        }
        take_episode(reading, episode);
    }

    void take_episode(const Reading& reading, std::vector<const Remark*> episode) {
        const auto is_news = [&](const Remark* remark) {
            return remark->kind != Kind::problem && reading.pending.is_new[remark->turn];
        };
        if (std::none_of(episode.begin(), episode.end(), is_news)) return;
        const auto rank = [](const Remark* remark) {
            return remark->kind == Kind::failed ? 99 : static_cast<int>(remark->kind);
        };
        std::stable_sort(episode.begin(), episode.end(),
                         [&](const Remark* a, const Remark* b) { return rank(a) < rank(b); });

        std::string name;
        std::vector<const Parsed*> sentences;
        for (const Remark* remark : episode) {
            if (name.empty() && remark->kind == Kind::problem) name = name_of_problem(remark->sentence);
            sentences.push_back(&remark->sentence);
        }
        if (const auto topics = rank_topics(sentences); name.empty())
            name = name_for_trouble(topics.empty() ? reading.pending.note.name : as_title(topics[0].phrase.text),
                                    *sentences.front());
        for (const Remark* remark : episode)
            if (is_usable(reading, *remark))
                file({name, Bucket::procedure}, project_, reading, *remark, section_for(*remark));
    }

    Relations& relations_;
    Draft& draft_;
    std::string project_;
    Subjects subjects_;
    std::vector<Reading> readings_;
    Strings folded_;  // each of their sentences
    std::vector<Unit> units_;
};

}  // namespace

// Sorts the sentences that last by their subject, for each day and project. Each is its own evidence.
std::vector<Unit> BuiltInJudge::extract(const std::vector<PendingNote>& notes, const std::string& /*hint*/,
                                        Draft& draft) {
    std::map<std::pair<Date, std::string>, std::vector<PendingNote>> groups;
    for (const auto& pending : notes) groups[{pending.day, pending.note.project}].push_back(pending);
    std::vector<Unit> units;
    for (const auto& [key, group] : groups)
        for (auto& unit : Extractor{group, relations_, draft}.run())
            units.emplace_back(std::move(unit)).day = key.first;
    return units;
}

}  // namespace reme
