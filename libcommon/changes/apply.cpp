#include "changes/apply.hpp"

#include <span>
#include "changes/check.hpp"
#include "changes/checkpoint.hpp"
#include "changes/fields.hpp"
#include "history/diff.hpp"
#include "history/holds.hpp"
#include "secrets/redaction.hpp"
#include "statements/statement.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

using Result = Outcome::Status;

struct Verdict {
    Outcome outcome;
    CheckedChange checked;
};

using Checks = std::deque<CheckedChange>;

// Takes the next of the earlier checks if it still fits. After one that does not, none does.
Verdict verdict_on(const Change& change, Draft& draft, Checks& earlier) {
    Verdict verdict{{change}};
    Outcome& outcome = verdict.outcome;
    const auto is_as_it_was = [&](const auto& note) { return text_of(draft.find(note.first)) == text_of(note.second); };
    try {
        if (change.action != Action::skip && !earlier.empty() &&
            (earlier.front().id != change.id() || !std::ranges::all_of(earlier.front().before, is_as_it_was)))
            earlier.clear();
        if (change.action == Action::skip || earlier.empty()) {
            verdict.checked = check_change(change, draft);
        } else {
            verdict.checked = std::move(earlier.front());
            earlier.pop_front();
        }
    } catch (const Error& error) {
        outcome.status = Result::refused;
        outcome.reason = error.what();
        draft.refused_blocks.insert(change.blocks.begin(), change.blocks.end());
        return verdict;
    }
    if (change.action == Action::skip) return verdict;
    draft.assume(change, verdict.checked);
    outcome.reason = verdict.checked.held_because;
    outcome.status = verdict.checked.notes.empty() ? Result::unchanged
                     : outcome.reason.empty()      ? Result::applied
                                                   : Result::held;
    const Edit& first = change.edits.front();
    if (change.summary.empty())
        outcome.change.summary = one_line(spoken_form(first.text.empty() ? first.old : first.text));
    return verdict;
}

// A link may name any note that the batch creates, wherever its change stands. If such a note is not made after all,
// the batch is gone through again, without that link.
std::vector<Verdict> verdicts_on(std::span<const Change> changes, Draft& draft, const Draft* proposed) {
    Checks earlier = proposed != nullptr && proposed->is_up_to_date() ? proposed->checked_changes : Checks{};
    draft.paths();  // listed once, for the copy too
    Draft start = draft;
    for (const auto& change : changes)
        if (change.action == Action::create) draft.planned.insert(change.path);
    std::vector<Verdict> verdicts;
    Strings links;
    for (const auto& change : changes) {
        verdicts.push_back(verdict_on(change, draft, earlier));
        for (const auto& edit : change.edits)
            for (const auto& link : find_wikilinks(edit.text)) add_once(links, std::string{link.target});
    }
    std::erase_if(draft.planned, [&](const std::string& path) { return !draft.paths().contains(path); });
    if (std::ranges::all_of(links, [&](const auto& path) { return draft.is_link_target(path); })) return verdicts;
    start.planned = draft.planned;
    draft = std::move(start);
    earlier.clear();
    std::ranges::transform(changes, verdicts.begin(),
                           [&](const Change& change) { return verdict_on(change, draft, earlier); });
    return verdicts;
}

Strings finished_blocks(std::span<const Outcome> outcomes) {
    std::set<std::string> unfinished;
    for (const auto& outcome : outcomes)
        if (outcome.status == Result::refused)
            unfinished.insert(outcome.change.blocks.begin(), outcome.change.blocks.end());
    Strings blocks;
    for (const auto& outcome : outcomes) {
        const bool by_model = !outcome.change.model.empty() && outcome.change.model != extractive_name;
        for (const auto& block : outcome.change.blocks) {
            if (unfinished.contains(block)) continue;
            blocks.push_back(block);
            blocks.push_back(by_model ? seen_by_model(block) : seen_by_classifier(block));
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

// Stops before a change whose notes somebody has edited since it was checked, and returns how many it has written.
std::size_t write_changes(const std::vector<Verdict>& verdicts, const Workspace& workspace, History& history,
                          const std::string& run, std::vector<Outcome>& outcomes) {
    const auto is_unedited = [&](const auto& note) {
        const auto text = workspace.read_text(note.first);
        return text == text_of(note.second) || text_of(note_from(text)) == text_of(note.second);
    };
    std::size_t count = 0;
    for (auto [outcome, checked] : verdicts) {
        if (!std::ranges::all_of(checked.before, is_unedited)) break;
        if (!checked.notes.empty()) {
            std::vector<NoteWrite> writes;
            for (const auto& [path, note] : checked.notes)
                writes.push_back({path, text_of(checked.before[path]), text_of(note)});
            const auto message = record_of(outcome.change, checked.citations, run, checked.held_because).message();
            outcome.commit = outcome.status == Result::held
                                 ? history.hold_for_review(checked.id, contents_of(checked.notes), message)
                                 : history.write_and_commit(writes, message);
        }
        outcomes.push_back(std::move(outcome));
        ++count;
    }
    return count;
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
                    {"reason", outcome.status == Result::skipped ? change.summary : outcome.reason},
                    {"change", skip ? "" : change.id()},
                    {"commit", outcome.commit},
                    {"diff", outcome.diff}}));
}

std::vector<Outcome> rehearse_changes(const std::vector<Change>& changes, Draft& draft, const Draft* proposed) {
    std::vector<Outcome> outcomes;
    for (auto& [outcome, checked] : verdicts_on(changes, draft, proposed)) {
        for (const auto& [path, note] : checked.notes)
            outcome.diff += unified_diff(path, text_of(checked.before[path]), text_of(note));
        outcomes.push_back(std::move(outcome));
    }
    draft.checked_changes.clear();
    return outcomes;
}

void apply_changes(const std::vector<Change>& changes, const DreamContext& context, History& history,
                   const std::string& run, std::vector<Outcome>& outcomes, const Draft* proposed) {
    const std::size_t before = outcomes.size();
    for (std::span rest{changes}; !rest.empty(); proposed = nullptr) {
        Draft draft{context};
        for (const auto& outcome : std::span{outcomes}.subspan(before))
            if (outcome.status == Result::refused)
                draft.refused_blocks.insert(outcome.change.blocks.begin(), outcome.change.blocks.end());
        const auto verdicts = verdicts_on(rest, draft, proposed);
        Strings paths;
        Strings sources;
        for (const auto& [outcome, checked] : verdicts) {
            if (checked.notes.empty()) continue;
            paths.push_back(outcome.change.path);
            if (outcome.change.action == Action::move || outcome.change.action == Action::redo) continue;
            for (const auto& edit : outcome.change.edits) add_once(sources, edit.source);
        }
        if (!paths.empty()) {
            paths.insert(paths.end(), sources.begin(), sources.end());
            history.require_committable(paths);
            write_file(batch_file(context.workspace),
                       to_json(Value::map({{"run", run},
                                           {"review", context.review_everything},
                                           {"changes", Value::list_of(changes, change_record)}})));
            history.begin();
            record_sources(sources, context.workspace, history);
        }
        rest = rest.subspan(write_changes(verdicts, context.workspace, history, run, outcomes));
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
