#include "forget/forget.hpp"

#include "agenda/topics.hpp"
#include "base/path.hpp"
#include "changes/apply.hpp"
#include "changes/checkpoint.hpp"
#include "dialog/capture.hpp"
#include "dialog/queue.hpp"
#include "forget/plan.hpp"
#include "proactive/refresh.hpp"
#include "secrets/redaction.hpp"
#include "text/wording.hpp"
#include "vectors/embedding.hpp"
#include "workspace/day_index.hpp"
#include "workspace/names.hpp"

namespace reme {
namespace {

void record_hashes(const ForgetPlan& plan, const ForgetRequest& request, const DreamContext& context) {
    Forgotten forgotten{context.workspace};
    if (!request.is_echo && !request.session.empty()) {
        forgotten.add_session(request.session);
    } else if (!request.is_echo) {
        forgotten.add_words(plan.words.words());
        if (const auto in_names = words_of(slug_of(request.matching));
            !plan.words.has_signs() && in_names != plan.words.words())
            forgotten.add_words(in_names);
    }
    for (const auto& dialog : plan.dialogs)
        for (const auto& loss : dialog.losses)
            if (loss.message && loss.new_key.empty()) forgotten.add_message(*loss.message, dialog.session);
    for (const auto& id : plan.statements) forgotten.add_statement(id);
    if (plan.history)
        for (const auto* versions : {&plan.history->erased, &plan.history->left})
            for (const auto& commit : versions->commits) forgotten.add_commit(commit);
    forgotten.save(context.clock.now());
}

// The notes that were dreamt to their end. What is left of them must not look new.
Strings finished_notes(const ForgetPlan& plan, const Workspace& workspace) {
    const Checkpoint checkpoint{workspace};
    Strings paths;
    for (const auto& [before, after] : plan.notes) {
        if (!after || !workspace.day_of(before.path)) continue;
        const auto blocks = read_source(workspace, before.path).value_or(Source{}).blocks;
        if (std::all_of(blocks.begin(), blocks.end(),
                        [&](const SourceBlock& block) { return checkpoint.is_done(block.id); }))
            paths.push_back(after->path);
    }
    return paths;
}

// Only what git has already is committed, and a person's edits are not committed first: that could put the very text
// into the history.
void write_notes(const ForgetPlan& plan, const ForgetRequest& request, const Workspace& workspace, History& history) {
    const auto log = history.repository() != nullptr ? std::optional{Log{*history.repository()}} : std::nullopt;
    const auto head = log ? log->head() : "";
    std::vector<NoteWrite> tracked;
    std::vector<NoteWrite> others;
    for (const auto& [before, after] : plan.notes) {
        const bool commits = log && log->read(head, before.path) && (!after || redact(after->text) == after->text);
        if (after) (commits ? tracked : others).push_back({after->path, before.text, after->text});
        if (!after || after->path != before.path)
            (commits ? tracked : others).push_back({before.path, before.text, std::nullopt});
        remove_temporary_files(parent_of(workspace.file(before.path)));
    }
    if (!tracked.empty()) history.write_and_commit(tracked, plan.message(), HandEdits::include);
    for (const auto& note : others)
        note.after ? workspace.edit_text(note.path, [&](const FileText& present) { return *note.onto(present); })
                   : remove_file(workspace.file(note.path));
    const Scrubber scrubber{workspace, {}, request.matching};
    for (const auto& edit : plan.notes)
        for (auto folder = parent_of(edit.before.path);
             scrubber.names(folder + "/-") && list_folder(workspace.file(folder)).empty(); folder = parent_of(folder))
            remove_folder(workspace.file(folder));
}

using WrittenThrough = std::map<Date, std::string>;

// A note says how far it reaches by the key of a message, which may be one that changes or goes.
void follow_dialog(const std::string& session, const WrittenThrough& keys, const Workspace& workspace,
                   ForgetPlan& plan) {
    for (const auto& [day, key] : keys) {
        const auto path = find_session_note(workspace, session, day);
        const auto old = path ? frontmatter_at(workspace, *path).text("written_through") : "";
        if (old.empty() || old == key) continue;
        auto edit = std::find_if(plan.notes.begin(), plan.notes.end(),
                                 [&](const NoteEdit& other) { return other.before.path == *path; });
        if (edit == plan.notes.end()) {
            const NoteFile note{*path, workspace.read_text(*path).value_or("")};
            edit = plan.notes.insert(edit, {note, note});
        }
        if (edit->after) edit->after->text = with_field(edit->after->text, "written_through", key);
    }
}

void carry_out(ForgetPlan& plan, const ForgetRequest& request, const DreamContext& context, History& history) {
    const Workspace& workspace = context.workspace;
    std::map<std::string, WrittenThrough> reached;
    for (const auto& dialog : plan.dialogs)
        follow_dialog(dialog.session, reached[dialog.session] = written_through_after(dialog, workspace, context.clock),
                      workspace, plan);
    const Strings finished = finished_notes(plan, workspace);

    record_hashes(plan, request, context);
    for (const auto& hold : plan.holds) release(hold, history);
    for (const auto& path : plan.chats) remove_file(workspace.file(path));
    if (!erase_topics(
             workspace, [&](const Value& record) { return plan.takes_topic(record); }, true)
             .empty())
        read_notes_again(workspace);
    for (const auto& [folder, path, after] : plan.copies) {
        const auto root = workspace.file(folder) + "/";
        if (after) write_file(root + after->path, after->bytes);
        if (!after || after->path != path) remove_file(root + path);
    }
    write_notes(plan, request, workspace, history);
    plan.study->carry_out(workspace, history, context.clock);
    std::set<Date> days;
    for (const auto& dialog : plan.dialogs)
        for (const auto& loss : dialog.losses)
            if (loss.message && loss.message->day) days.insert(*loss.message->day);
    for (const auto& edit : plan.notes)
        if (const auto day = workspace.day_of(edit.before.path)) days.insert(*day);
    for (const Date day : days) refresh_day_index(workspace, day);
    remove_temporary_files(State{workspace}.local_file("queue"));
    for (const auto& dialog : plan.dialogs) save_dialog(dialog, reached[dialog.session], workspace);
    Strings blocks;
    for (const auto& path : finished)
        for (const auto& block : read_source(workspace, path).value_or(Source{}).blocks) blocks.push_back(block.id);
    Checkpoint{workspace}.mark_done(blocks);
}

// A segment keeps the words of a note that has changed until it is merged.
void renew_index(const Workspace& workspace, const Observer& observer) {
    if (!is_folder(workspace.file(workspace.folders.metadata + "/index"))) return;
    for (const Area area : all_areas) update_index(workspace, area, Rebuild::yes, observer);
    drop_unused_vectors(workspace);
}

}  // namespace

ForgetReport forget(const ForgetRequest& request, const DreamContext& context, const Observer& observer) {
    if (request.session.empty() && words_of(request.matching).empty())
        throw Error{"there is no word to match in '{}'", request.matching};
    const Workspace& workspace = context.workspace;
    if (!request.confirmed) {
        std::optional<Repository> repository;
        if (Repository::exists_at(workspace.root)) repository.emplace(workspace.root, context.clock);
        return ForgetPlan{request, workspace, context.clock, repository ? &*repository : nullptr}.report();
    }

    ForgetReport report;
    // A sync that is under way decides which commits are shared. An echo is part of one.
    const auto sync_lock = request.is_echo ? std::nullopt : std::optional{State{workspace}.lock("sync")};
    const Lock resource_lock = State{workspace}.lock("resource");
    std::vector<Outcome> finished;
    const Lock study_lock = State{workspace}.lock("study");
    std::optional<Lock> dialogs_lock = lock_all_dialogs(workspace);
    with_history(context, finished, [&](History& history) {
        history.require_committable({});
        std::optional<Lock> notes_lock = State{workspace}.lock_notes();
        observer.progress("looking for it");
        ForgetPlan plan{request, workspace, context.clock, history.repository()};
        report = plan.report();
        carry_out(plan, request, context, history);
        dialogs_lock.reset();
        notes_lock.reset();
        for (const auto& edit : plan.documents) save_document(edit, workspace);
        renew_index(workspace, observer);
        observer.progress("rewriting the history");
        if (plan.history) plan.history->carry_out(history);
    });
    return report;
}

}  // namespace reme
