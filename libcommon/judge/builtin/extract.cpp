#include "judge/builtin/built_in_judge.hpp"

#include "grammar/topics.hpp"
#include "judge/builtin/filing.hpp"
#include "judge/builtin/headings.hpp"
#include "secrets/redaction.hpp"
#include "statements/statement.hpp"

namespace reme {
namespace {

constexpr double worth_comparing = 0.03;  // odds of lasting
constexpr std::size_t max_from_document = 8;

StatementKind kind_of(const Remark& remark) {
    if (remark.episode > 0) return StatementKind::step;
    switch (remark.label) {
        case Label::rule: return StatementKind::rule;
        case Label::taste: return StatementKind::preference;
        case Label::decision: return StatementKind::decision;
        default: return StatementKind::fact;
    }
}

// A document's note already holds only its key sentences. Those last that are most like facts; its "I" and its orders
// are not the user's.
void choose_from_document(Reading& reading) {
    const auto merit = [](const Remark* remark) {
        return remark->odds.of(Label::fact) + remark->odds.of(Label::decision);
    };
    std::vector<Remark*> best;
    for (auto& remark : reading.remarks) {
        if (remark.lasts() && remark.episode == 0) best.push_back(&remark);
        remark.worth = Remark::Worth::none;
    }
    std::ranges::stable_sort(best, std::greater{}, merit);
    if (reading.note().day && best.size() > max_from_document) best.resize(max_from_document);
    for (Remark* remark : best) {
        if (remark->label != Label::decision && remark->label != Label::fact && merit(remark) < 0.25) continue;
        remark->worth = Remark::Worth::lasting;
        if (remark->label != Label::decision) remark->label = Label::fact;
    }
}

class Extractor {
public:
    Extractor(const std::vector<PendingNote>& notes, Relations& relations, Draft& draft)
        : relations_{relations}, draft_{draft}, project_{notes.front().note.project}, subjects_{draft, project_} {
        readings_.reserve(notes.size());
        std::vector<const Remark*> lasting;
        for (const auto& pending : notes) {
            Reading& reading = readings_.emplace_back(read_note(pending, subjects_.known_names(), draft.context()));
            if (pending.note.from_document) choose_from_document(reading);
            for (auto& remark : reading.remarks) {
                if (remark.worth == Remark::Worth::if_said_again && reading.is_new(remark) &&
                    relations_.days_said_before(remark.sentence.text, pending.note, draft) >=
                        (remark.odds.of_lasting() >= 0.5 ? 1 : 2))
                    remark.worth = Remark::Worth::lasting;
                if (remark.lasts()) lasting.push_back(&remark);
            }
            const auto foreign = std::ranges::count(reading.remarks, true, &Remark::is_foreign);
            draft.has_foreign_text |= !pending.note.remembered && 2 * foreign > std::ssize(reading.remarks);
        }
        subjects_.learn(lasting);
    }

    std::vector<Unit> run() && {
        Filer filer{readings_, subjects_, project_, draft_};
        for (const auto& reading : readings_) {
            std::map<std::size_t, std::vector<const Remark*>> episodes;
            for (const auto& remark : reading.remarks) {
                if (remark.worth == Remark::Worth::none) continue;
                if (remark.episode > 0)
                    episodes[remark.episode].push_back(&remark);
                else if (reading.is_new(remark) && remark.lasts())
                    file(filer.place(reading, remark), kind_of(remark), reading, remark);
                else if (reading.is_new(remark))
                    take_if_it_replaces(reading, remark);
            }
            for (const auto& [number, episode] : episodes) take_episode(reading, episode);
        }
        return std::move(units_);
    }

private:
    // Whether it is new, and can be a statement at all.
    bool is_usable(const Reading& reading, const Remark& remark) {
        const Source& note = reading.note();
        const std::string& quote = remark.sentence.text;
        const auto match = draft_.source(note.path).quotes.find(quote);
        if (!match || is_too_short(quote, *match) || contains(quote, redacted_mark)) return false;
        // ReMe 0.1.0 made one statement of all that was remembered in one go.
        const SourceBlock& block = reading.block_of(remark);
        if (note.remembered && block.text != quote && !draft_.table().uses_of(block.text, {}, note.path).empty())
            return false;
        if (draft_.context().redo && !note.remembered)
            return std::ranges::all_of(draft_.table().uses_of(quote, {}, note.path),
                                       [&](const StatementEntry& use) { return draft_.table().was_redone(use.id); });
        return block.changes_back || draft_.table().uses_of(quote, {}, note.path).empty();
    }

    void file(const Filing& filing, StatementKind kind, const Reading& reading, const Remark& remark) {
        if (!is_usable(reading, remark)) return;
        const Subject& subject = filing.subject;
        auto unit = std::ranges::find_if(units_, [&, key = subject_key(subject.name)](const Unit& other) {
            return other.bucket == subject.bucket && other.project == filing.project && subject_key(other.name) == key;
        });
        if (unit == units_.end())
            unit = units_.insert(unit, {subject.name, subject.bucket, remark.sentence.text, filing.project});
        const auto same = [&](const Evidence& other) {
            return other.quote == remark.sentence.text && other.source == reading.note().path;
        };
        if (reading.block_of(remark).changes_back || std::ranges::none_of(unit->evidence, same))
            unit->evidence.push_back({reading.note().path, remark.sentence.text, filing.section, kind});
        add_once(unit->blocks, reading.block_of(remark).id);
    }

    // A sentence that would not last by itself does if it outdates a statement. It goes where that one is.
    void take_if_it_replaces(const Reading& reading, const Remark& remark) {
        if (remark.is_foreign || remark.odds.of_lasting() + remark.odds.of(Label::ended) < worth_comparing ||
            !may_outdate(remark.sentence))
            return;
        const Evidence evidence{reading.note().path, remark.sentence.text};
        const Claim& claim = relations_.claim_of(evidence.quote, {});
        const auto take = [&](const Filing& filing, std::optional<StatementKind> kind) {
            file(filing, kind.value_or(StatementKind::fact), reading, remark);
        };
        for (const Unit& unit : units_)
            for (const auto& earlier : unit.bucket == Bucket::procedure ? std::span<const Evidence>{} : unit.evidence)
                if (claim.replaces(relations_.claim_of(earlier.quote, unit.name)))
                    return take({{unit.name, unit.bucket}, unit.project}, earlier.kind);
        for (const auto& project : std::set{project_, std::string{}}) {
            for (const auto& old : relations_.of(evidence, {.project = project}, {}, {}, draft_).replaced) {
                const auto note = draft_.find(old.path);
                const Bucket bucket = *bucket_of(draft_.workspace(), old.path);
                if (project == project_ || bucket == Bucket::personal)
                    return take({{name_of(*note, old.path), bucket}, project},
                                draft_.statuses().traits_of(*note->statement(old.id), old.path).kind);
            }
        }
    }

    // The problem, its cause, its fix, and last what did not work.
    void take_episode(const Reading& reading, std::vector<const Remark*> episode) {
        std::ranges::stable_sort(episode, {}, [](const Remark* remark) {
            return std::pair{remark->label == Label::fails, remark->label};
        });
        const auto is_fix = [&](const Remark* remark) {
            return remark->label == Label::fix && draft_.source(reading.note().path).quotes.find(remark->sentence.text);
        };
        // Its confirmation may be all that is new.
        const bool has_news =
            std::find(reading.pending.is_new.begin() + static_cast<std::ptrdiff_t>(episode.front()->turn),
                      reading.pending.is_new.end(), true) != reading.pending.is_new.end();
        if (episode.front()->label != Label::problem || std::ranges::none_of(episode, is_fix) || !has_news) return;
        const Subject subject{name_of_problem(episode.front()->sentence), Bucket::procedure};
        for (const Remark* remark : episode)
            file({subject, project_, section_for(*remark)}, StatementKind::step, reading, *remark);
    }

    Relations& relations_;
    Draft& draft_;
    std::string project_;
    Subjects subjects_;
    std::vector<Reading> readings_;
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
