#include "sync/notes.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "changes/apply.hpp"
#include "forget/forget.hpp"
#include "grammar/phrases.hpp"
#include "history/diff.hpp"
#include "history/follow.hpp"
#include "history/log.hpp"
#include "history/record.hpp"
#include "statements/digest.hpp"
#include "sync/force_apply.hpp"

namespace reme {
namespace {

// Empty for a note with no name.
std::string subject_of(const DigestNote& note) {
    const auto& name = note.frontmatter().text("name");
    return name.empty() ? "" : subject_key(name) + "\n" + note.frontmatter().text("project");
}

class Replay {
public:
    Replay(const Fork& fork, std::map<std::string, std::string> renamed, const Clock& clock)
        : fork_{fork}, renamed_{std::move(renamed)}, table_{follow_history(fork.workspace, clock)} {
        for (const auto& path : log_.changed_paths(fork.ours, fork.theirs, folder_))
            digest_.put(path, note_from(log_.read(fork.theirs, path)));
        theirs_ = digest_.take_edits();
        for (const auto& commit : log_.only_in(fork.theirs, fork.ours)) learn(parse_record(commit.message));
    }

    CombinedNotes run() && {
        for (const auto& commit : our_commits()) take(commit);
        for (const auto& [path, note] : digest_.take_edits()) {
            const Blob old = blob_at(fork_.repository, fork_.theirs, path);
            const auto bytes = read_bytes(fork_.repository, old ? old : blob_at(fork_.repository, fork_.ours, path));
            combined_.changes[path] = note ? store_bytes(fork_.repository, encode_like(note->text(), bytes)) : Blob{};
        }
        for (const auto& conflict : conflicts_) hold(conflict);
        return std::move(combined_);
    }

private:
    struct Conflict {
        Commit commit;
        std::vector<NoteRevision> revisions;
        std::string reason;
    };

    void learn(const Record& record) {
        if (record.change.empty()) return;
        their_changes_.insert(record.change);
        for (const auto& citation : record.citations) {
            if (!citation.to.empty()) their_moves_.emplace(record.path, citation.to);
            for (const auto& id : citation.statements) their_citations_.emplace(id, citation.source);
        }
    }

    // Oldest first. A merge of an earlier sync that was never pushed stands for all that it took in.
    std::vector<Commit> our_commits() const {
        std::map<std::string, Commit> own;
        for (auto& commit : log_.only_in(fork_.ours, fork_.theirs)) own[commit.id] = commit;
        std::vector<Commit> commits;
        for (auto next = own.find(fork_.ours); next != own.end(); next = own.find(next->second.parent))
            commits.push_back(next->second);
        return {commits.rbegin(), commits.rend()};
    }

    // The other machine dreamt or rejected the same words. Whatever became of them there holds.
    bool is_settled_there(const Record& record) const {
        if (!record.is_change()) return false;
        const auto is_known = [&](const Citation& citation) {
            return !citation.statements.empty() && !renamed_.contains(citation.source) &&
                   std::all_of(citation.statements.begin(), citation.statements.end(), [&](const auto& id) {
                       return their_citations_.contains({id, citation.source});
                   });
        };
        const bool adds = record.action == "CREATE" || record.action == "REFINE" || record.action == "CORROBORATE";
        const bool same_sources = std::none_of(record.citations.begin(), record.citations.end(),
                                               [&](auto& one) { return renamed_.contains(one.source); });
        return (same_sources && their_changes_.contains(record.change)) ||
               (adds && !record.citations.empty() &&
                std::all_of(record.citations.begin(), record.citations.end(), is_known));
    }

    // A new note goes into theirs on the same subject, and out of the way of theirs for another project.
    void place(const std::string& path, const DigestNote& note) {
        const auto present = digest_.find(path);
        if (renamed_.contains(path) ||
            (present && present->frontmatter().text("project") == note.frontmatter().text("project")))
            return;
        for (const auto& [other, theirs] : theirs_) {
            if (!theirs || subject_of(note).empty() || subject_of(*theirs) != subject_of(note) ||
                log_.read(fork_.ours, other) || log_.read(fork_.base, other))
                continue;
            renamed_[path] = other;
            return;
        }
        if (present)
            renamed_[path] =
                free_name(path, [&](const auto& name) { return digest_.find(name) || fork_.workspace.has_file(name); });
    }

    std::vector<NoteRevision> revisions_of(const Commit& commit) {
        auto files = log_.changes(commit.parent, commit.id, folder_);
        for (const auto& file : files)
            if (!file.before) place(file.path, DigestNote{*file.after});
        std::vector<NoteRevision> revisions;
        for (auto& [path, before, after] : files) {
            for (const auto& [from, to] : renamed_)
                for (auto* text : {&before, &after})
                    if (*text) *text = with_links_renamed(**text, from, to);
            revisions.push_back({renamed_.contains(path) ? renamed_[path] : path, note_from(before), note_from(after)});
        }
        return revisions;
    }

    Lineage lineage() const {
        const auto heirs_of = [this](const std::string& path) {
            Strings heirs = table_.heirs_of(path);
            for (std::size_t i = 0; i < heirs.size(); ++i)
                for (auto [move, end] = their_moves_.equal_range(heirs[i]); move != end; ++move)
                    add_once(heirs, move->second);
            return heirs;
        };
        return {heirs_of, [this](const std::string& id, const std::string& source) {
                    return their_citations_.contains({id, source}) || !table_.quotes_for(id, {}, source).empty() ||
                           std::any_of(renamed_.begin(), renamed_.end(),
                                       [&](const auto& one) { return one.second == source; });
                }};
    }

    // A person's edit may be of anything, so it goes as text where it can.
    void take_edit(const NoteRevision& revision, Digest& digest) const {
        const auto now = text_of(digest.find(revision.path));
        if (now == text_of(revision.before)) return digest.put(revision.path, revision.after);
        if (now == text_of(revision.after)) return;
        if (now && revision.before && revision.after)
            if (const auto merged = merge_texts(revision.before->text(), *now, revision.after->text()))
                return digest.put(revision.path, note_from(merged));
        replay({revision}, lineage(), digest);
        std::vector<NotePointer> heirs;
        for (const auto& path : lineage().heirs_of(revision.path)) heirs.push_back(digest.find(path));
        if (const Strings lost = lines_lost(revision, heirs); !lost.empty())
            throw Error{"\"{}\" has no place in {}", shorten(lost[0], 70), revision.path};
    }

    // Where the other machine has taken a note away, what we add to it begins the note again.
    static void reopen(NoteRevision& revision, Digest& digest) {
        if (!revision.before || !revision.after || digest.find(revision.path)) return;
        const auto statements = revision.after->statements();
        const auto is_new = [&](const DigestNote::Statement& statement) {
            return !revision.before->states(statement.id);
        };
        if (std::any_of(statements.begin(), statements.end(), is_new))
            digest.put(revision.path, emptied(*revision.after));
    }

    // What the other machine made of the same words, and has since taken back.
    void leave_out_withdrawn(const Record& record, NoteRevision& revision) {
        if (!revision.after || (record.action != "CREATE" && record.action != "REFINE")) return;
        for (const auto& old : revision.before ? revision.before->statements() : std::vector<DigestNote::Statement>{})
            if (!revision.after->states(old.id)) return;  // leaving out what replaces it would lose both
        const auto present = digest_.find(revision.path);
        DigestNote note = *revision.after;
        for (const auto& citation : record.citations) {
            for (const auto& id : renamed_.contains(citation.source) ? Strings{} : citation.statements) {
                const auto statement = note.statement(id);
                if (!statement || !their_citations_.contains({id, citation.source}) ||
                    (present && present->states(id)) || (revision.before && revision.before->states(id)))
                    continue;
                note.remove_line(statement->line);
                note.unback(id, {});
            }
        }
        revision.after = std::make_shared<const DigestNote>(std::move(note));
    }

    // They have forgotten what both sides had themselves, and may have been told it again since.
    void leave_to_them(NoteRevision& revision) const {
        const DigestNote shared{log_.read(fork_.base, revision.path).value_or("")};
        if (!revision.before) return;
        DigestNote note = *revision.before;
        for (const auto& statement : shared.statements()) {
            if (!note.states(statement.id) || (revision.after && revision.after->states(statement.id))) continue;
            note.remove_line(note.statement(statement.id)->line);
            note.unback(statement.id, {});
        }
        revision.before = std::make_shared<const DigestNote>(std::move(note));
    }

    void take(const Commit& commit) {
        const Record record = parse_record(commit.message);
        auto revisions = revisions_of(commit);
        const auto is_undone = [&](const Conflict& conflict) { return has(record.undoes, conflict.commit.id); };
        if (!record.undoes.empty() && std::erase_if(conflicts_, is_undone) == record.undoes.size()) return;
        if (revisions.empty() || is_settled_there(record)) return;
        for (auto& revision : revisions) leave_out_withdrawn(record, revision);
        if (record.action == forget_action && record.summary == echo_summary)
            for (auto& revision : revisions) leave_to_them(revision);
        Digest trial = digest_;
        try {
            for (auto& revision : revisions) reopen(revision, trial);
            if (record.action.empty() && record.run.empty())
                for (const auto& revision : revisions) take_edit(revision, trial);
            else
                replay(revisions, lineage(), trial);
            digest_ = std::move(trial);
            ++combined_.replayed;
        } catch (const Error& error) {
            conflicts_.push_back({commit, std::move(revisions), error.what()});
        }
    }

    void hold(const Conflict& conflict) {
        combined_.set_aside.push_back(conflict.commit.id);
        EditedNotes notes;
        for (const auto& revision : conflict.revisions) {
            const auto present = digest_.find(revision.path);
            if (auto note = force_apply(revision, present); text_of(note) != text_of(present))
                notes[revision.path] = std::move(note);
        }
        if (notes.empty()) return;
        Record record = parse_record(conflict.commit.message);
        if (record.change.empty())
            record = {
                .action = "REFINE", .path = notes.begin()->first, .summary = std::string{conflict.commit.subject()}};
        if (renamed_.contains(record.path)) record.path = renamed_[record.path];
        for (auto& citation : record.citations)
            if (renamed_.contains(citation.source)) citation.source = renamed_[citation.source];
        record.change = hash_id({"sync", conflict.commit.id});
        record.held_because = "another machine changed the same: " + conflict.reason;
        combined_.held.push_back({record.change, contents_of(notes), record.message()});
    }

    const Fork& fork_;
    const std::string& folder_ = fork_.workspace.folders.digest;
    const Log log_{fork_.repository};
    std::map<std::string, std::string> renamed_;
    StatementTable table_;
    Digest digest_{fork_.workspace};
    EditedNotes theirs_;  // where they differ from ours
    std::set<std::string> their_changes_;
    std::set<std::pair<std::string, std::string>> their_citations_;  // statement and source
    std::multimap<std::string, std::string> their_moves_;
    std::vector<Conflict> conflicts_;
    CombinedNotes combined_;
};

}  // namespace

CombinedNotes combine_notes(const Fork& fork, std::map<std::string, std::string> renamed, const Clock& clock) {
    return Replay{fork, std::move(renamed), clock}.run();
}

}  // namespace reme
