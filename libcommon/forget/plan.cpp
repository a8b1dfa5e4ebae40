#include "forget/plan.hpp"

#include "agenda/topics.hpp"
#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "history/shared.hpp"
#include "notes/copies.hpp"
#include "resource/resource_note.hpp"
#include "text/wording.hpp"
#include "workspace/names.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

constexpr std::uint64_t max_scanned_bytes = 64 << 20;
constexpr std::string_view not_ours = ", which is not ReMe's to edit";

std::vector<DigestNote::Statement> recorded_in(const std::string& text) { return DigestNote{text}.recorded(); }

void list_removals(const NoteEdit& edit, Removal::Kind kind, const WordRun& words, std::vector<Removal>& removals) {
    const auto& [path, text] = edit.before;
    if (!edit.after) removals.push_back({kind, path, 0, "the whole note"});
    if (edit.after && edit.after->path != path)
        removals.push_back({kind, path, 0, "its name; it becomes " + edit.after->path});
    const auto left = edit.after ? edit.after->text : "";
    const auto kept = split_lines(left);
    const auto lines = split_lines(text);
    const std::size_t head = parse_frontmatter(text, path).lines;
    for (std::size_t i = edit.after ? 0 : head; i < lines.size(); ++i) {
        static const Pattern frame{
            R"(^\s*$|^## (?:Sources|Superseded)$|^- \[\[[^\]]*\]\](?: <!-- backs.*| name: .*)?$)"};
        const bool reads_the_same = !words.occurs_in(without_links(lines[i])) &&
                                    contains(without_links(left), without_links(DigestNote::as_it_held(lines[i])));
        if (frame.matches(lines[i]) || (!edit.after && lines[i].starts_with('#')) || has(kept, lines[i]) ||
            reads_the_same)
            continue;
        const auto said = without_marker(lines[i]);
        const bool in_part = edit.after && kind == Removal::Kind::daily && words.occurs_in(said);
        removals.push_back({kind, path, i + 1,
                            in_part ? sentences_with(said, [&](std::string_view part) { return words.occurs_in(part); })
                                    : std::string{said}});
    }
}

void find_other_files(const Workspace& workspace, const std::string& folder, const Scrubber& scrubber, Strings& found) {
    const Folders& folders = workspace.folders;
    for (const auto& name : list_folder(workspace.root + "/" + folder)) {
        const auto path = folder + name;
        const auto file = workspace.root + "/" + path;
        if (name.starts_with('.') || is_symbolic_link(file) || path == folders.metadata + "/index" ||
            path == workspace.chat_folder())
            continue;
        const bool is_ours = is_markdown(path) ? is_under(path, folders.daily) || is_under(path, folders.digest)
                                               : parent_of(path) == workspace.dialog_folder();
        if (is_folder(file))
            find_other_files(workspace, path + "/", scrubber, found);
        else if ((!is_ours || is_conflict_copy(path) || (is_markdown(path) && file_size(file) > max_note_bytes)) &&
                 (scrubber.names(path) || (file_size(file) > 0 && file_size(file) <= max_scanned_bytes &&
                                           scrubber.matches(decode_text(read_file(file))))))
            found.push_back(path + std::string{not_ours});
    }
}

}  // namespace

ForgetPlan::ForgetPlan(const ForgetRequest& request, const Workspace& workspace, const Clock& clock,
                       const Repository* repository)
    : words{request.matching},
      request_{request},
      workspace_{workspace},
      repository_{repository},
      scrubber_{workspace, request.session, request.matching} {
    for (const auto& session : list_sessions(workspace))
        if (request.session.empty() ? is_file_name(session) : session == request.session)
            if (auto edit = edit_dialog(workspace, session, words, clock); !edit.losses.empty())
                dialogs.push_back(std::move(edit));

    std::vector<NoteFile> present;
    for (const auto& folder : {workspace.folders.daily, workspace.folders.digest})
        for (const auto& path : workspace.notes_under(folder))
            present.push_back({path, workspace.read_text(path).value_or("")});
    learn(present);
    study.emplace(workspace, request.session,
                  [this](std::string_view text) { return !words.empty() && words.occurs_in(text); });
    plan_notes(present);
    if (repository != nullptr) plan_holds();
    if (!words.empty())
        documents = edit_documents(workspace, [this](std::string_view text) { return scrubber_.matches(text); });
    plan_copies();
    if (repository != nullptr) history.emplace(*repository, workspace, rules(), request.purge_history);
    for (const auto& name : list_folder(workspace.file(workspace.chat_folder()))) {
        const auto path = workspace.chat_folder() + "/" + name;
        const auto text =
            name.ends_with(".jsonl") ? replace_all(workspace.read_text(path).value_or(""), "\\n", " ") : "";
        const auto is_cited = [&](const NoteEdit& edit) { return contains(text, edit.before.path); };
        if (name == request.session + ".jsonl" || scrubber_.matches(text) ||
            std::any_of(notes.begin(), notes.end(), is_cited))
            chats.push_back(path);
    }
}

// The history knows notes that have since been renamed, or forgotten while it could not be rewritten.
void ForgetPlan::learn(const std::vector<NoteFile>& present) {
    std::set<std::string> standing;
    for (const auto& note : present) {
        scrubber_.add_note(note);
        if (is_under(note.path, workspace_.folders.digest))
            for (const auto& statement : recorded_in(note.text)) standing.insert(statement.id);
    }
    if (repository_ == nullptr) return;
    std::vector<NoteFile> gone;
    for_each_version(*repository_, {all_tips(*repository_)}, [&](const StoredFile& file, const std::string&) {
        if (is_markdown(file.path) && !workspace_.has_file(file.path))
            gone.push_back({file.path, decode_text(file.bytes)});
    });
    for (const auto& note : gone) scrubber_.add_note(note);

    const Log log{*repository_};
    std::vector<Record> records;
    const auto commits = log.commits();
    records.reserve(commits.size());
    for (const auto& commit : commits) records.push_back(parse_record(commit.message));
    for (const auto& hold : list_holds(log)) records.push_back(hold.record);
    const Forgotten forgotten{workspace_};
    for (const auto& record : records)
        for (const auto& citation : record.citations)
            for (const auto& id : citation.statements)
                if (forgotten.has_statement(id) && !standing.contains(id)) scrubber_.add_lost_statement(id);
    for (const auto& record : records) scrubber_.add_record(record);
    for (std::size_t i = 0; i < commits.size(); ++i)
        if (scrubber_.has_lost_citation(records[i]))
            for (const auto& [path, before, after] :
                 log.changes(commits[i].parent, commits[i].id, workspace_.folders.digest))
                scrubber_.add_lost_revision(path, DigestNote{before.value_or("")}, DigestNote{after.value_or("")});
    for (const auto& note : gone)
        if (!scrubber_.scrub(note)) scrubber_.add_lost_note(note.path);
}

void ForgetPlan::plan_notes(const std::vector<NoteFile>& present) {
    const auto is_digest = [&](const NoteFile& note) { return is_under(note.path, workspace_.folders.digest); };
    for (const auto& note : present)
        if (is_digest(note) && !scrubber_.scrub(note)) scrubber_.add_lost_note(note.path);
    std::set<std::string> staying;
    for (const auto& note : present) {
        auto after = scrubber_.scrub(note);
        for (const auto& statement :
             is_digest(note) && after ? recorded_in(after->text) : std::vector<DigestNote::Statement>{})
            staying.insert(statement.id);
        if (after == note) continue;
        if (after) after->text = as_if_unedited(note.text, after->text);
        for (const auto& statement : is_digest(note) ? recorded_in(note.text) : std::vector<DigestNote::Statement>{})
            statements.insert(statement.id);
        notes.push_back({note, std::move(after)});
    }
    std::erase_if(statements, [&](const std::string& id) { return staying.contains(id); });
}

void ForgetPlan::plan_holds() {
    const Log log{*repository_};
    for (auto& hold : list_holds(log)) {
        bool adds_words = false;
        for (const auto& file : log.changes(hold.commit.parent, hold.tip, {})) {
            const auto before = file.before.value_or("");
            const auto after = file.after.value_or("");
            for (const auto line : split_lines(after))
                adds_words =
                    adds_words || (!line.starts_with("- [[") && !contains(before, line) && scrubber_.matches(line));
        }
        if (adds_words || scrubber_.touches(hold.record)) holds.push_back(std::move(hold));
    }
}

bool ForgetPlan::takes_topic(const Value& record) const {
    std::string text = to_json(record["paths"]);
    for (const auto* fields : {&record, &record["card"]})
        for (const char* key :
             {"title", "reason", "quote", "evidence", "project", "opener", "next_action", "preconditions"})
            text += "\n" + join((*fields)[key].texts(), "\n");
    return scrubber_.matches(text) || std::any_of(notes.begin(), notes.end(), [&](const NoteEdit& edit) {
               return !edit.after && contains(text, edit.before.path);
           });
}

std::optional<StoredFile> ForgetPlan::scrub_file(StoredFile file) const {
    const NoteFile note{file.path, decode_text(file.bytes)};
    if (study->taints(file.path) && workspace_.read_text(file.path) != note.text) return std::nullopt;
    if (!is_markdown(file.path) && !scrubber_.is_of_session(note) && !scrubber_.matches(note.text) &&
        !scrubber_.names(file.path))
        return file;
    const auto after = contains(note.text, {"\0", 1}) ? std::nullopt : scrubber_.scrub(note);
    if (!after) return std::nullopt;
    return after == note ? file : StoredFile{after->path, encode_like(after->text, file.bytes)};
}

void ForgetPlan::plan_copies() {
    for (const auto& copy : list_copies(workspace_)) {
        for (const auto& path : copy.paths) {
            const auto file = workspace_.file(copy.folder + "/" + path);
            if (file_size(file) > max_scanned_bytes) continue;
            const auto bytes = read_file(file);
            const bool is_unread = !words.empty() && bytes.starts_with("%PDF");  // and may hold the words
            if (auto after = is_unread ? std::nullopt : scrub_file({path, bytes});
                !after || after->path != path || after->bytes != bytes)
                copies.push_back({copy.folder, path, std::move(after)});
        }
    }
}

// Short of a purge, a file that is not ReMe's to edit keeps its past, as it keeps the words.
RewriteRules ForgetPlan::rules() const {
    const auto scrub = [this](StoredFile file) {
        const Folders& folders = workspace_.folders;
        const Strings own{folders.daily, folders.digest, folders.session, std::string{study_folder}};
        const bool is_ours =
            std::ranges::any_of(own, [&](const auto& folder) { return is_under(file.path, folder); }) ||
            std::ranges::any_of(documents,
                                [&](const auto& edit) { return edit.path == file.path && !edit.copy.empty(); });
        if (is_under(file.path, ".state") || !(is_ours || request_.purge_history || !workspace_.has_file(file.path)))
            return std::optional{std::move(file)};
        return scrub_file(std::move(file));
    };
    return {scrub, [this](const std::string& message) { return scrubber_.scrub_message(message); }, message()};
}

std::string ForgetPlan::message() const {
    return Record{std::string{forget_action}, counted(notes.size(), "note"),
                  std::string{request_.is_echo           ? echo_summary
                              : request_.session.empty() ? "some words"
                                                         : "a session"}}
        .message();
}

Strings ForgetPlan::out_of_reach() const {
    Strings places{"the transcripts that Claude Code, Codex or another host keeps, and what was sent to a model",
                   "paraphrases: other notes and conversations that say it in other words"};
    const Strings remotes = repository_ != nullptr ? remote_names(*repository_) : Strings{};
    places.push_back(remotes.empty()
                         ? "remotes, clones and backups of the workspace"
                         : fmt::format("remotes ({}), clones and backups of the workspace", join(remotes, ", ")));
    if (is_folder(workspace_.file(workspace_.folders.metadata + "/file_store")))
        places.push_back(
            fmt::format("another program's index under {}/, which may be deleted", workspace_.folders.metadata));
    for (const auto& session : list_sessions(workspace_))
        if (scrubber_.matches(session))
            places.push_back(fmt::format("the id of the session {}; forget it with --session", session));
    if (!words.empty()) find_other_files(workspace_, {}, scrubber_, places);
    for (const auto& edit : documents) {
        std::erase(places, edit.path + std::string{not_ours});
        if (edit.copy.empty() || scrubber_.names(edit.path))
            places.push_back(edit.copy.empty() ? edit.path + std::string{not_ours} : "the name of " + edit.copy);
    }
    if (history && history->left.count > 0)
        places.insert(places.begin(), fmt::format("{} in the git history, as {}",
                                                  counted(history->left.count, "old version"), history->why_left));
    for (const auto& edit : notes)
        if (edit.after && scrubber_.loses_track(DigestNote{edit.before.text}))
            places.push_back(edit.before.path + ", which has lines of no known source that may have come from it");
    for (const auto& reference :
         repository_ != nullptr ? Log{*repository_}.references("refs/") : std::vector<Reference>{})
        if (const auto name = reference.name.substr(reference.name.find('/') + 1); scrubber_.matches(name))
            places.push_back("the name of the branch or tag " + name);
    return places;
}

ForgetReport ForgetPlan::report() const {
    ForgetReport report{.old_versions = history ? history->erased.count : 0,
                        .versions_left = history ? history->left.count : 0,
                        .out_of_reach = out_of_reach()};
    for (const auto& dialog : dialogs)
        for (const auto& loss : dialog.losses)
            report.removals.push_back(
                {Removal::Kind::message, dialog_path(workspace_, dialog.session), loss.line, loss.text});
    for (const auto& edit : notes)
        list_removals(edit, workspace_.day_of(edit.before.path) ? Removal::Kind::daily : Removal::Kind::digest, words,
                      report.removals);
    const auto topics = erase_topics(
        workspace_, [this](const Value& record) { return takes_topic(record); }, false);
    for (const auto& [path, title] : topics) {
        report.removals.push_back({Removal::Kind::daily, path, 0, title});
        std::erase(report.out_of_reach, path + std::string{not_ours});
    }
    for (const auto& [path, text] : study->files) {
        report.removals.push_back(
            {Removal::Kind::study, path, 0, text ? "some lines" : "it is made again from what is left"});
        std::erase(report.out_of_reach, path + std::string{not_ours});
    }
    for (const auto& edit : documents)
        report.removals.push_back({Removal::Kind::document, edit.path, 0,
                                   edit.copy.empty()        ? "some of its text for searching"
                                   : edit.copy == edit.path ? "some lines"
                                                            : "the copy; the rest of its text becomes " + edit.copy});
    for (const auto& edit : copies)
        report.removals.push_back(
            {Removal::Kind::copy, edit.folder + "/" + edit.path, 0, edit.after ? "some lines" : "the whole file"});
    for (const auto& path : chats) report.removals.push_back({Removal::Kind::chat, path, 0, "the whole conversation"});
    for (const auto& hold : holds)
        report.removals.push_back(
            {Removal::Kind::held, std::string{review_branch_prefix} + hold.id, 0,
             fmt::format("{} {}: {}", hold.record.action, hold.record.path, hold.record.summary)});
    return report;
}

}  // namespace reme
