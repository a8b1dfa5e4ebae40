#include "base/path.hpp"
#include "judge/model/model_judge.hpp"

#include "changes/check.hpp"
#include "changes/editing.hpp"
#include "changes/fields.hpp"
#include "changes/placement.hpp"
#include "changes/redo.hpp"
#include "judge/merge.hpp"
#include "judge/prompts.hpp"
#include "search/nearest.hpp"
#include "secrets/redaction.hpp"
#include "statements/paraphrase.hpp"
#include "statements/statement.hpp"
#include "text/tokens.hpp"
#include "text/wording.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

constexpr std::size_t notes_in_full = 4;
constexpr std::size_t notes_by_name = 16;
constexpr std::size_t room_for_own = 3000;
constexpr std::size_t room_for_other = 500;
constexpr float same_matter = 0.43F;  // nearly every change of fact is at least so like what it outdates

Strings quotes_of(const Unit& unit) {
    Strings quotes;
    for (const auto& evidence : unit.evidence) quotes.push_back(evidence.quote);
    return quotes;
}

// For each statement, how like the nearest quote it is in meaning; 0 without the local model.
std::vector<float> likenesses_of(const std::vector<DigestNote::Statement>& statements, const Unit& unit,
                                 const Draft& draft) {
    std::vector<float> found(statements.size());
    const auto& meanings = draft.context().meanings;
    if (!meanings) return found;
    Strings texts;
    for (const auto& statement : statements) texts.push_back(spoken_form(statement.text));
    std::ranges::move(quotes_of(unit), std::back_inserter(texts));
    meanings->prepare(texts);
    for (std::size_t i = 0; i < found.size(); ++i)
        for (const auto& evidence : unit.evidence)
            found[i] = std::max(found[i], meanings->likeness(texts[i], evidence.quote));
    return found;
}

// The note of the unit's own name first, then what a search finds, then what this run has made or will.
Strings recall(const Unit& unit, const std::string& own_path, Draft& draft) {
    const auto quotes = join(quotes_of(unit), "\n");
    const auto query = unit.name + "\n" + unit.summary + "\n" + quotes;
    NearestNotes nearest{draft.workspace(), draft.context().dry_run ? Freshness::in_memory : Freshness::refresh,
                         draft.context().meanings.get()};

    Strings paths{own_path};
    for (const auto& hit : nearest.find(query, 2 * notes_by_name, NoteKind::digest, quotes))
        if (paths.size() < notes_by_name && bucket_of(draft.workspace(), hit.path)) add_once(paths, hit.path);
    // What is said of the user may overturn a note that has no word in common with it, as in another language.
    for (const auto& path : draft.paths())
        if (unit.bucket == Bucket::personal && bucket_of(draft.workspace(), path) == unit.bucket &&
            paths.size() < notes_by_name)
            add_once(paths, path);
    for (const auto& path : draft.planned)
        if (paths.size() < 3 * notes_by_name) add_once(paths, path);
    std::erase_if(paths, [&](const std::string& path) {
        const auto note = draft.find(path);
        return note ? !is_open_to(*note, unit.project) : path != own_path && !draft.planned.contains(path);
    });
    return paths;
}

// Of a note that is too long, the statements that are most like the evidence.
void keep_nearest(std::vector<DigestNote::Statement>& statements, const Unit& unit, std::size_t room,
                  const Draft& draft) {
    std::map<std::size_t, double> nearness;
    const auto in_meaning = likenesses_of(statements, unit, draft);
    for (std::size_t i = 0; i < statements.size(); ++i) {
        double& nearest = nearness[statements[i].line] = in_meaning[i];
        for (const auto& evidence : unit.evidence)
            nearest = std::max(nearest, likeness(spoken_form(statements[i].text), evidence.quote));
    }
    std::sort(statements.begin(), statements.end(), [&](const auto& a, const auto& b) {
        return std::pair{nearness[a.line], a.line} > std::pair{nearness[b.line], b.line};
    });
    std::size_t bytes = 0;
    std::erase_if(statements, [&](const auto& statement) { return (bytes += statement.text.size()) > room; });
    std::sort(statements.begin(), statements.end(), [](const auto& a, const auto& b) { return a.line < b.line; });
}

Value note_in_full(const std::string& path, const Unit& unit, std::size_t room, Draft& draft) {
    const auto note = draft.find(path);
    auto statements = note->statements();
    std::erase_if(statements, [&](const DigestNote::Statement& statement) {
        return draft.context().redo &&
               std::any_of(unit.evidence.begin(), unit.evidence.end(),
                           [&](const Evidence& item) { return is_redoable(statement.id, path, item.source, draft); });
    });
    const std::size_t count = statements.size();
    if (note->current_text().size() > room) keep_nearest(statements, unit, room, draft);
    const Value listed = Value::list_of(statements, [&](const DigestNote::Statement& statement) {
        const auto day = day_of_statement(*note, statement.id, draft.workspace());
        return without_empty_fields(Value::map({{"section", statement.section},
                                                {"text", redact(without_marker(statement.text))},
                                                {"as_of", day ? day->text() : ""}}));
    });
    Value record = Value::map({{"path", path},
                               {"name", redact(name_of(*note, path))},
                               {"description", redact(note->frontmatter().text("description"))},
                               {"statements", listed}});
    auto ended = note->superseded();
    keep_nearest(ended, unit, room / 8, draft);
    if (!ended.empty())
        record.set("superseded", Value::list_of(ended, [&](const DigestNote::Statement& statement) {
                       const auto day = note->superseded_on(statement.id);
                       return Value::map({{"text", redact(spoken_form(DigestNote::as_it_held(statement.text)))},
                                          {"since", day ? day->text() : ""}});
                   }));
    if (statements.size() < count) record.set("statements_not_shown", count - statements.size());
    return record;
}

// All notes of a project share its name and many of its words, so there a search finds them whatever the subject.
bool may_bear_on(const DigestNote& note, const Unit& unit, const Draft& draft) {
    constexpr std::ptrdiff_t enough_terms = 3;
    if (unit.project.empty() || unit.bucket == Bucket::personal) return true;
    const auto project = project_name(unit.project);
    const Strings common = terms_of(project + " " + replace_all(project, "-", ""));
    const auto shared = [&](const Strings& one, const Strings& other) {
        return std::ranges::count_if(one, [&](const std::string& term) {
            return has(other, term) && !has(common, term) && !is_idle_term(term);
        });
    };
    if (shared(content_terms_of(note.frontmatter().text("name")), content_terms_of(unit.name)) > 0) return true;
    if (std::ranges::any_of(likenesses_of(note.statements(), unit, draft),
                            [](float like) { return like >= same_matter; }))
        return true;
    std::vector<Strings> quotes;
    quotes.reserve(unit.evidence.size());
    for (const auto& item : unit.evidence) quotes.push_back(content_terms_of(item.quote));
    return std::ranges::any_of(note.statements(), [&](const DigestNote::Statement& statement) {
        const Strings terms = content_terms_of(spoken_form(statement.text));
        const auto needed = std::clamp(std::ssize(terms) / 3, std::ptrdiff_t{1}, enough_terms);
        return std::ranges::any_of(quotes, [&](const Strings& quote) { return shared(terms, quote) >= needed; });
    });
}

Value input_for(const Unit& unit, const std::string& hint, std::size_t room, Draft& draft) {
    const auto own_path = path_for(unit, draft);
    Value full = Value::list();
    Value named = Value::list();
    for (const auto& path : recall(unit, own_path, draft)) {
        const auto note = draft.find(path);
        // With no note of its name, the nearest may be the subject's own.
        const std::size_t share = std::min(room, full.items().empty() ? room_for_own : room_for_other);
        if (note && (path == own_path || (full.items().size() < notes_in_full && share >= room_for_other &&
                                          may_bear_on(*note, unit, draft)))) {
            full.push(note_in_full(path, unit, share, draft));
            room -= std::min(share, note->current_text().size());
        } else if (path != own_path) {
            named.push(without_empty_fields(Value::map(
                {{"path", path}, {"name", note ? name_of(*note, path) : replace_all(file_stem(path), "-", " ")}})));
        }
    }
    const Value evidence = Value::list_of(unit.evidence, [&](const Evidence& item) {
        const CitableSource& source = draft.source(item.source);
        const auto match = source.quotes.find(item.quote);
        const auto block =
            std::find_if(source.note.blocks.begin(), source.note.blocks.end(),
                         [&](const SourceBlock& candidate) { return contains(candidate.text, item.quote); });
        const auto speaker = block != source.note.blocks.end()   ? block->speaker.label()
                             : match && match->only_by_assistant ? "assistant"
                                                                 : "user";
        return Value::map({{"source", item.source},
                           {"date", source.note.day ? source.note.day->text() : ""},
                           {"speaker", source.note.from_document ? "document" : speaker},
                           {"text", redact(item.quote)}});
    });
    return Value::map({{"unit", Value::map({{"name", unit.name}, {"summary", unit.summary}, {"path", own_path}})},
                       {"hint", hint},
                       {"evidence", evidence},
                       {"notes", full},
                       {"other_notes", named}});
}

struct Integration {
    Change change;
    bool is_held = false;
    Strings restated;   // the ids of the statements that the model wrote, whether or not the note had them
    Strings not_asked;  // those of statements whose evidence it was not shown
    Strings same_as;    // other notes on the subject of the changed one
};

// A quote that has had its say in this note is not heard again in other words, unless it was said again.
bool has_been_used(const Edit& edit, const std::string& path, Draft& draft) {
    std::set<std::string> changes;
    for (const auto& entry : draft.table().uses_of(edit.quote, path, edit.source))
        if (!draft.context().redo || !entry.by_built_in_judge) changes.insert(entry.change + entry.commit);
    return !changes.empty() &&
           changes.size() >=
               draft.source(edit.source).quotes.find(edit.quote).value_or(QuoteFinder::Match{}).times_said;
}

// Shows the model the unit and the digest notes nearest to it, and returns a change that passes the checks.
Integration integrate(Unit unit, const std::string& hint, Model& model, Draft& draft) {
    Strings not_asked;
    std::erase_if(unit.evidence, [&](const Evidence& item) {
        const Strings spent = draft.statements_if_spent(item.source, item.quote);
        not_asked.insert(not_asked.end(), spent.begin(), spent.end());
        return !spent.empty();
    });
    if (unit.evidence.empty())
        return {skip_change("it was turned down or superseded before", unit.blocks), false, {}, not_asked};
    const bool redo = draft.context().redo;
    Integration result;
    CheckedChange checked;
    const auto accept = [&](const Value& reply) {
        result = {parse_change(reply), false, {}, not_asked, reply["same_as"].texts()};
        Change& change = result.change;
        for (const auto& edit : change.edits)
            for (const auto line : split_lines(edit.op == Edit::Op::confirm ? edit.old : edit.text))
                result.restated.push_back(statement_id(line));
        const auto repeated =
            std::erase_if(change.edits, [&](const Edit& edit) { return has_been_used(edit, change.path, draft); });
        if (repeated > 0 && change.edits.empty()) change = skip_change("already proposed from this source", {});
        if (change.action == Action::skip) change = skip_change(change.summary, {});
        if (change.action == Action::create && redo && bucket_of(draft.workspace(), change.path) &&
            draft.find(change.path))
            change.action = Action::refine;
        if (change.action == Action::create && !change.tags) change.tags.emplace();
        change.project = unit.project;
        change.model = model.name();
        change.blocks = unit.blocks;
        checked = check_change(change, draft);
    };
    const Prompt prompt{"integrate", embedded::integrate_txt, embedded::integrate_json, Purpose::dream};
    try {
        model.ask(prompt, input_for(unit, hint, model.input_bytes(), draft), accept);
    } catch (const TooLong&) {
        model.ask(prompt, input_for(unit, hint, outgrown_bytes / 4, draft), accept);
    }
    draft.assume(result.change, checked);
    result.is_held = !checked.held_because.empty();
    std::erase_if(result.same_as, [&](const std::string& path) { return !draft.paths().contains(path); });
    return result;
}

}  // namespace

void ModelJudge::relate(Proposals& proposals, Draft& draft) {
    auto& changes = proposals.changes;
    Redone redone;
    std::vector<std::tuple<std::string, std::string, const Unit*>> merges;
    for (const auto& unit : proposals.units) {
        proposals.work_on(unit, [&] {
            Integration result = integrate(unit, proposals.hint, model_, draft);
            const auto& path = result.change.path;
            if (result.is_held) redone.held.insert(unit.blocks.begin(), unit.blocks.end());
            for (const auto& id : result.restated) redone.kept.emplace(id, path);
            for (const auto& id : result.not_asked) redone.kept.emplace(id, "");
            for (const auto& other : path.empty() ? Strings{} : result.same_as) merges.emplace_back(other, path, &unit);
            if (const auto own = path_for(unit, draft); !draft.find(own) && own != path) draft.planned.erase(own);
            changes.push_back(std::move(result.change));
        });
    }
    for (auto& change : changes) {
        change.model = name();
        for (const auto& block : change.blocks)
            if (!proposals.unfinished.contains(block)) redone.finished.insert(block);
    }
    if (draft.context().redo)
        for (auto& change : withdrawals(proposals.notes, redone, name(), draft)) changes.push_back(std::move(change));
    for (const auto& [from, into, unit] : merges)
        if (auto merge = merge_notes(from, into, name(), draft, unit->evidence)) changes.push_back(std::move(*merge));
}

}  // namespace reme
