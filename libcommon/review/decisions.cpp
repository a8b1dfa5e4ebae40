#include "review/decisions.hpp"

#include "base/path.hpp"
#include "changes/apply.hpp"
#include "history/diff.hpp"
#include "history/follow.hpp"
#include "history/moved_source.hpp"
#include "statements/replay.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

void with_settled_history(const Past& past, const std::function<void(History&)>& work) {
    std::vector<Outcome> finished;
    with_history(past.context(), finished, [&](History& history) {
        history.require_committable({});
        history.commit_hand_edits();
        work(history);
    });
}

// A note that the replayed text links to may have gone since.
EditedNotes finish_replay(Digest& digest) {
    EditedNotes notes = digest.take_edits();
    for (auto& [path, note] : notes) {
        if (!note) continue;
        const auto before = digest.workspace().read_text(path).value_or("");
        auto text = note->text();
        for (const auto& link : links_of(parse_document(text, path)))
            if (is_under(link.target, digest.workspace().folders.digest) && is_markdown(link.target) &&
                !digest.paths().contains(link.target) && !contains(before, "[[" + link.target))
                text = with_links_moved(text, link.target, {});
        note = note_from(text);
    }
    std::erase_if(notes, [&](const auto& edit) {
        return text_of(edit.second) == text_of(note_from(digest.workspace().read_text(edit.first)));
    });
    return notes;
}

std::vector<NoteRevision> revisions_in(const std::vector<FileRevision>& files, bool backwards) {
    std::vector<NoteRevision> revisions;
    revisions.reserve(files.size());
    for (const auto& [path, before, after] : files)
        revisions.push_back({path, note_from(backwards ? after : before), note_from(backwards ? before : after)});
    return revisions;
}

std::vector<FileRevision> with_sources_followed(std::vector<FileRevision> files, const Record& record,
                                                const Workspace& workspace) {
    for (const auto& citation : record.citations) {
        const auto moved = path_with_quote(workspace, citation.source, citation.quote);
        for (auto& file : files)
            for (auto* text : {&file.before, &file.after})
                if (*text && moved != citation.source)
                    *text = replace_all(**text, "[[" + citation.source + "]]", "[[" + moved + "]]");
    }
    return files;
}

Lineage lineage_in(const StatementTable& table) {
    return {
        [&](const std::string& path) { return table.heirs_of(path); },
        [&](const std::string& id, const std::string& source) { return !table.quotes_for(id, {}, source).empty(); }};
}

// Or the undoing of one.
bool is_hand_edit(const Record& record, const Log& log) {
    if (record.undoes.empty()) return record.run.empty() && record.change.empty();
    return std::any_of(record.undoes.begin(), record.undoes.end(), [&](const std::string& id) {
        const auto commit = log.find(id);
        return commit && commit->merged.empty() && is_hand_edit(parse_record(commit->message), log);
    });
}

// A person's edit may be of anything, so it is taken back as text.
void revert_as_text(const FileRevision& file, Digest& digest) {
    const auto now = text_of(digest.find(file.path));
    if (now == text_of(note_from(file.after))) return digest.put(file.path, note_from(file.before));
    const auto merged = now && file.before && file.after ? merge_texts(*file.after, *now, *file.before) : std::nullopt;
    if (!merged) throw Error{"the same lines of {} have been changed since", file.path};
    digest.put(file.path, note_from(merged));
}

void require_nothing_forgotten(const EditedNotes& notes, const Workspace& workspace) {
    const Forgotten forgotten{workspace};
    for (const auto& [path, note] : notes) {
        if (!note || forgotten.size() == 0) continue;
        const DigestNote now{workspace.read_text(path).value_or("")};
        bool returns = forgotten.occurs_in(note->text()) && !forgotten.occurs_in(now.text());
        for (const auto& statement : note->recorded())
            returns = returns || (forgotten.has_statement(statement.id) && !now.records(statement.id));
        if (returns) throw Error{"cannot undo that: it would bring forgotten text back into {}", path};
    }
}

std::vector<Entry> entries_to_undo(const Past& past, const Strings& commits, const std::string& run) {
    Strings wanted;
    for (const auto& name : commits) {
        const Entry entry = past.find(name);
        if (!entry.branch_tip.empty()) throw Error{"{} is only held for review; reject it instead", name};
        if (entry.record.action == forget_action || entry.record.action == reject_action)
            throw Error{"a {} cannot be undone", entry.record.action};
        wanted.push_back(entry.commit.id);
    }
    std::vector<Entry> entries;
    std::set<std::string> unseen(wanted.begin(), wanted.end());
    past.walk({.run = run}, [&](Entry& entry) {
        unseen.erase(entries.emplace_back(std::move(entry)).commit.id);
        return !run.empty() || !unseen.empty();
    });
    if (!run.empty() && entries.empty()) throw Error{"there is no run '{}'; see reme-review log", run};
    for (const auto& entry : run.empty() ? std::vector<Entry>{} : entries)
        if (entry.record.run != entries.front().record.run)
            throw Error{"'{}' begins the ids of several runs, such as {} and {}", run, entries.front().record.run,
                        entry.record.run};
    std::erase_if(entries, [&](const Entry& entry) {
        const bool chosen = run.empty() ? has(wanted, entry.commit.id) : entry.record.action != reject_action;
        return !chosen || !entry.undone_by.empty();
    });
    return entries;
}

Record record_of_undo(const std::vector<Entry>& entries, const std::string& run) {
    Record record{
        .action = std::string{undo_action}, .path = entries[0].record.path, .summary = entries[0].record.summary};
    Strings paths;
    for (const auto& entry : entries) {
        record.undoes.push_back(entry.commit.id);
        for (const auto& path : entry.paths) add_once(paths, path);
    }
    if (entries.size() == 1) return record;
    record.path = paths.size() == 1 ? paths[0] : counted(paths.size(), "note");
    record.summary = counted(entries.size(), "commit") + (run.empty() ? "" : " of run " + entries[0].record.run);
    return record;
}

// A note that comes back is encoded as it was before the commits that are `undone`.
std::string commit_notes(const EditedNotes& notes, const std::string& message, const Past& past, History& history,
                         const std::vector<Entry>& undone = {}) {
    const auto head = past.log().head();
    std::vector<NoteWrite> writes;
    for (const auto& [path, note] : notes) {
        writes.push_back({path, past.log().read(head, path), text_of(note)});
        for (const auto& entry : undone)
            if (past.log().read(entry.commit.parent, path)) writes.back().earlier = entry.commit.parent;
    }
    return notes.empty() ? history.record(message) : history.write_and_commit(writes, message);
}

Decision accept(const Hold& hold, const StatementTable& table, const Past& past, History& history) {
    Decision decision{"accepted", entry_of(hold)};
    Digest digest{past.workspace()};
    EditedNotes notes;
    try {
        replay(
            revisions_in(with_sources_followed(past.changes_of(decision.entry), hold.record, past.workspace()), false),
            lineage_in(table), digest);
        notes = finish_replay(digest);
        if (notes.empty()) throw Error{"what it is about is no longer in {}", hold.record.path};
    } catch (const Error& error) {
        throw Error{"cannot accept {}: {}; reject it, or edit the note by hand", hold.id, error.what()};
    }
    decision.commit = commit_notes(notes, hold.commit.message, past, history);
    release(hold, history);
    return decision;
}

}  // namespace

void settle_history(const Past& past) {
    with_settled_history(past, [](History&) {});
}

Decision accept_change(const Past& past, const std::string& name) {
    Decision decision;
    with_settled_history(past, [&](History& history) {
        decision = accept(find_hold(pending_holds(past.log(), past.workspace()), name),
                          follow_history(past.workspace(), past.clock()), past, history);
    });
    return decision;
}

void decide_all(const Past& past, bool accepts, const std::function<void(const Decision&)>& tell, const Warn& fail) {
    with_settled_history(past, [&](History& history) {
        StatementTable table = follow_history(past.workspace(), past.clock());
        const auto holds = pending_holds(past.log(), past.workspace());
        for (const auto& hold : holds) {
            try {
                tell(accepts ? accept(hold, table, past, history)
                             : Decision{"rejected", entry_of(hold), reject(hold, history)});
            } catch (const Error& error) {
                fail(error.what());
            }
            // Later changes must follow the statements that this one has moved.
            if (std::ranges::any_of(hold.record.citations, [](const Citation& one) { return !one.to.empty(); }))
                table = follow_history(past.workspace(), past.clock());
        }
    });
}

Decision reject_change(const Past& past, const std::string& name) {
    Decision decision{"rejected"};
    with_settled_history(past, [&](History& history) {
        const Hold hold = find_hold(pending_holds(past.log(), past.workspace()), name);
        decision.entry = entry_of(hold);
        decision.commit = reject(hold, history);
    });
    return decision;
}

std::vector<Decision> undo_changes(const Past& past, const Strings& commits, const std::string& run) {
    std::vector<Decision> decisions;
    with_settled_history(past, [&](History& history) {
        const auto entries = entries_to_undo(past, commits, run);
        if (entries.empty()) return;
        const StatementTable table = follow_history(past.workspace(), past.clock());
        Digest digest{past.workspace()};
        for (const auto& entry : entries) {
            try {
                const auto files = past.changes_of(entry);
                if (is_hand_edit(entry.record, past.log()))
                    for (const auto& file : files) revert_as_text(file, digest);
                else
                    replay(revisions_in(files, true), lineage_in(table), digest);
            } catch (const Error& error) {
                throw Error{"cannot undo {}: {}; undo the later change first, or edit the note by hand",
                            entry.commit.short_id(), error.what()};
            }
        }
        const EditedNotes notes = finish_replay(digest);
        require_nothing_forgotten(notes, past.workspace());
        const auto commit = commit_notes(notes, record_of_undo(entries, run).message(), past, history, entries);
        for (const auto& entry : entries) decisions.push_back({"undone", entry, commit});
    });
    return decisions;
}

}  // namespace reme
