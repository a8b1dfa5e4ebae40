#include "changes/apply.hpp"

#include "changes/check.hpp"
#include "changes/checkpoint.hpp"
#include "changes/fields.hpp"
#include "history/diff.hpp"
#include "history/holds.hpp"
#include "secrets/redaction.hpp"
#include "statements/statement.hpp"

namespace reme {
namespace {

using Status = Outcome::Status;

struct Verdict {
    Outcome outcome;
    CheckedChange checked;
};

Verdict judge(const Change& change, Draft& draft) {
    Verdict verdict{{change}};
    Outcome& outcome = verdict.outcome;
    try {
        verdict.checked = check_change(change, draft);
    } catch (const Error& error) {
        outcome.status = Status::refused;
        outcome.reason = error.what();
        draft.refused_blocks.insert(change.blocks.begin(), change.blocks.end());
        return verdict;
    }
    if (change.action == Action::skip) return verdict;
    outcome.reason = verdict.checked.held_because;
    outcome.status = verdict.checked.notes.empty() ? Status::unchanged
                     : outcome.reason.empty()      ? Status::applied
                                                   : Status::held;
    const Edit& first = change.edits.front();
    if (change.summary.empty())
        outcome.change.summary = one_line(spoken_form(first.text.empty() ? first.old : first.text));
    return verdict;
}

// A link may name any note that the batch creates, wherever its change stands.
void plan_links(const std::vector<Change>& changes, Draft& draft) {
    Draft trial = draft;
    draft.planned.clear();
    for (const auto& change : changes) {
        const Verdict verdict = judge(change, trial);
        assume(change, verdict.checked, trial);
        if (verdict.outcome.status == Status::applied && change.action == Action::create)
            draft.planned.insert(change.path);
    }
}

Strings finished_blocks(std::span<const Outcome> outcomes) {
    std::set<std::string> unfinished;
    for (const auto& outcome : outcomes)
        if (outcome.status == Status::refused)
            unfinished.insert(outcome.change.blocks.begin(), outcome.change.blocks.end());
    Strings blocks;
    for (const auto& outcome : outcomes) {
        const bool by_model = !outcome.change.model.empty() && outcome.change.model != extractive_name;
        for (const auto& block : outcome.change.blocks) {
            if (unfinished.contains(block)) continue;
            blocks.push_back(block);
            if (by_model) blocks.push_back(seen_by_model(block));
        }
    }
    return blocks;
}

std::string batch_file(const Workspace& workspace) { return State{workspace}.local_file("batch.json"); }

// The sources get a commit of their own, so that reverting a change does not take its daily note away.
// One into which somebody has typed a secret stays out of git.
void record_sources(Strings sources, const Workspace& workspace, History& history) {
    std::erase_if(sources, [&](const std::string& path) {
        const auto text = workspace.read_text(path).value_or("");
        return redact(text) != text;
    });
    if (sources.empty()) return;
    const auto subject = sources.size() == 1 ? sources.front() : counted(sources.size(), "daily note");
    history.commit_as_they_are(sources, {fmt::format("Record {} as evidence\n", subject)});
}

void write_changes(const std::vector<Change>& changes, Draft& draft, History& history, const std::string& run,
                   std::vector<Outcome>& outcomes) {
    for (const auto& change : changes) {
        draft.forget(change.path);
        if (change.action == Action::move || change.action == Action::redo) draft.forget_all();
        auto [outcome, checked] = judge(change, draft);
        if (!checked.notes.empty()) {
            const auto files = contents_of(checked.notes);
            const auto message = record_of(outcome.change, checked.citations, run, checked.held_because).message();
            outcome.commit = outcome.status == Status::held ? history.hold_for_review(change.id(), files, message)
                                                            : history.write_and_commit(files, message);
            assume(change, checked, draft);
        }
        outcomes.push_back(std::move(outcome));
    }
}

}  // namespace

std::vector<FileContent> contents_of(const EditedNotes& notes) {
    std::vector<FileContent> files;
    for (const auto& [path, note] : notes) files.push_back({path, text_of(note)});
    return files;
}

Value outcome_record(const Outcome& outcome) {
    constexpr std::string_view statuses[] = {"applied", "held", "unchanged", "skipped", "refused"};
    const Change& change = outcome.change;
    const bool skip = change.action == Action::skip;
    return without_empty_fields(
        Value::map({{"action", action_name(change.action)},
                    {"path", change.path},
                    {"status", statuses[static_cast<std::size_t>(outcome.status)]},
                    {"summary", skip ? "" : change.summary},
                    {"reason", outcome.status == Status::skipped ? change.summary : outcome.reason},
                    {"change", skip ? "" : change.id()},
                    {"commit", outcome.commit},
                    {"diff", outcome.diff}}));
}

std::vector<Outcome> rehearse_changes(const std::vector<Change>& changes, Draft& draft) {
    plan_links(changes, draft);
    std::vector<Outcome> outcomes;
    for (const auto& change : changes) {
        auto [outcome, checked] = judge(change, draft);
        for (const auto& [path, note] : draft.context().dry_run ? checked.notes : EditedNotes{})
            outcome.diff += unified_diff(path, text_of(draft.find(path)), text_of(note));
        assume(change, checked, draft);
        outcomes.push_back(std::move(outcome));
    }
    return outcomes;
}

void apply_changes(const std::vector<Change>& changes, const DreamContext& context, History& history,
                   const std::string& run, std::vector<Outcome>& outcomes) {
    Draft draft{context};
    draft.paths();  // listed once, for the copies too
    Draft rehearsal = draft;
    const auto expected = rehearse_changes(changes, rehearsal);
    draft.planned = rehearsal.planned;
    Strings paths;
    Strings sources;
    for (const auto& outcome : expected) {
        if (outcome.status != Status::applied && outcome.status != Status::held) continue;
        paths.push_back(outcome.change.path);
        if (outcome.change.action == Action::move || outcome.change.action == Action::redo) continue;
        for (const auto& edit : outcome.change.edits) add_once(sources, edit.source);
    }

    const std::size_t before = outcomes.size();
    if (paths.empty()) {
        outcomes.insert(outcomes.end(), expected.begin(), expected.end());
    } else {
        paths.insert(paths.end(), sources.begin(), sources.end());
        history.require_committable(paths);
        write_file(batch_file(context.workspace),
                   to_json(Value::map({{"run", run},
                                       {"review", context.review_everything},
                                       {"changes", Value::list_of(changes, change_record)}})));
        history.begin();
        record_sources(sources, context.workspace, history);
        write_changes(changes, draft, history, run, outcomes);
    }
    Checkpoint{context.workspace}.mark_done(finished_blocks(std::span{outcomes}.subspan(before)));
    remove_file(batch_file(context.workspace));
}

void with_history(const DreamContext& context, std::vector<Outcome>& outcomes,
                  const std::function<void(History&)>& work) {
    History history{context.workspace, context.clock};
    if (const auto text = read_file_if_any(batch_file(context.workspace))) {
        const Value batch = try_parse_json(*text).value_or(Value{});
        std::vector<Change> changes;
        for (const auto& record : batch["changes"].items()) changes.push_back(parse_change(record));
        DreamContext as_then = context;
        as_then.review_everything = batch["review"].boolean().value_or(false);
        apply_changes(changes, as_then, history, batch["run"].text(), outcomes);
    }
    settle_holds(history, context.workspace);
    work(history);
}

}  // namespace reme
