#include "history/history.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/process.hpp"
#include "history/follow.hpp"
#include "history/log.hpp"
#include "history/trees.hpp"

namespace reme {
namespace {

// A step takes its git locks within moments of being journalled. A later one is somebody else's.
constexpr std::int64_t step_seconds = 10;
constexpr double gc_timeout_seconds = 600;

CommitInfo hand_edit(const Strings& paths) {
    const auto subject = paths.size() == 1 ? one_line(paths[0]) : counted(paths.size(), "digest note");
    return {fmt::format("Edit {} by hand\n", subject), Author::owner};
}

std::string fingerprint_of(const std::optional<std::string>& text) { return text ? hash_id({*text}) : ""; }

FileText with_last_newline(const FileText& text) {
    return text && !text->ends_with('\n') ? FileText{*text + "\n"} : text;
}

Value note_record(const FileContent& note) {
    return Value::map({{"path", note.path}, {"text", note.content ? Value{*note.content} : Value{}}});
}

FileContent parse_note(const Value& record) {
    return {record["path"].text(), record["text"].is_null() ? std::nullopt : std::optional{record["text"].text()}};
}

}  // namespace

FileText NoteWrite::onto(const FileText& present) const {
    if (!present || with_last_newline(present) == with_last_newline(before) || present == after) return after;
    return after ? unite_texts(with_last_newline(before).value_or(""), *with_last_newline(present), *after) : present;
}

History::History(const Workspace& workspace, const Clock& clock)
    : workspace_{workspace},
      clock_{clock},
      state_{workspace},
      lock_{state_.lock("history")},
      journal_file_{state_.local_file("journal.json")} {
    if (Repository::exists_at(workspace.root)) repository_.emplace(workspace.root, clock);
    finish_journal();
}

History::~History() {
    try {
        if (repository_) follow_history(workspace_, clock_);
    } catch (const std::exception&) {
        return;  // whoever reads the table next will try again, and report it
    }
}

void History::require_committable(const Strings& paths) const {
    if (repository_) repository_->require_committable(paths);
}

void History::commit_hand_edits() {
    const Strings paths = repository_ ? repository_->changed_notes(workspace_.folders.digest) : Strings{};
    if (!paths.empty()) commit_as_they_are(paths, hand_edit(paths));
}

void History::begin() {
    if (!repository_) {
        Repository::create(workspace_.root, state_.local_file("repository"));
        repository_.emplace(workspace_.root, clock_);
    }
    commit_hand_edits();
}

std::string History::commit_as_they_are(const Strings& paths, const CommitInfo& info) {
    return take({{}, paths, info});
}

std::string History::write_and_commit(const std::vector<NoteWrite>& notes, const std::string& message,
                                      HandEdits edits) {
    Step step{{}, {}, {message}};
    const Log log{*repository_};
    const auto head = log.head();
    for (const auto& note : notes) {
        if (edits == HandEdits::commit_first && is_under(note.path, workspace_.folders.digest) &&
            log.read(head, note.path) != workspace_.read_text(note.path))
            commit_as_they_are({note.path}, hand_edit({note.path}));
        const auto present = workspace_.read_text(note.path);
        step.writes.push_back({note.path, present, note.onto(present), note.earlier});
        step.paths.push_back(note.path);
    }
    return take(step);
}

// The journal is there only so that git's locks are known for ours.
void History::without_files(const std::function<void()>& work) {
    require_committable({});
    journal({});
    work();
    remove_file(journal_file_);
}

std::string History::commit_proposal(Proposal proposal) {
    for (auto& note : proposal.notes)
        if (note.content)
            note.content = encode_like(*note.content, read_file_if_any(workspace_.file(note.path)).value_or(""));
    auto commit = repository_->commit_on_branch(std::string{review_branch_prefix} + proposal.id, proposal.notes,
                                                {proposal.message});
    repository_->set_reference(std::string{held_references} + proposal.id, commit);
    return commit;
}

std::string History::hold_for_review(const std::string& id, const std::vector<FileContent>& notes,
                                     const std::string& message) {
    for (const auto& note : notes) require_committable({note.path});
    std::string commit;
    without_files([&] { commit = commit_proposal({id, notes, message}); });
    return commit;
}

std::string History::record(const std::string& message, const std::string& merges) {
    std::string commit;
    without_files([&] { commit = repository_->commit({}, {message, Author::reme, true, merges}); });
    return commit;
}

void History::advance_to(const std::string& commit, const std::vector<Proposal>& proposals) {
    const Value holds = Value::list_of(proposals, [&](const Proposal& one) {
        return Value::map(
            {{"id", one.id}, {"notes", Value::list_of(one.notes, note_record)}, {"message", one.message}});
    });
    require_committable({});
    advance(Value::map({{"advance", commit}, {"holds", holds}}));
}

// It is given up if the branch has gone another way since it was journalled.
void History::advance(const Value& step) {
    write_file(journal_file_, to_json(step));
    const Log log{*repository_};
    const auto head = log.head();
    const auto& commit = step["advance"].text();
    if (log.find(commit) && log.merge_base(head, commit) == head) {
        check_out(*repository_, workspace_, head, commit);
        repository_->set_reference(repository_->branch(), commit);
        for (const auto& hold : step["holds"].items()) {
            Proposal proposal{hold["id"].text(), {}, hold["message"].text()};
            for (const auto& note : hold["notes"].items()) proposal.notes.push_back(parse_note(note));
            if (!log.find(std::string{review_references} + proposal.id)) commit_proposal(std::move(proposal));
        }
    }
    remove_file(journal_file_);
}

void History::replace(const Rewrite& rewrite) {
    require_committable({});
    const Log log{*repository_};
    Value references = Value::map();
    for (const auto& [name, target] : rewrite.references)
        references.append(name, Value::map({{"from", log.find(name).value_or(Commit{}).id}, {"to", target}}));
    write_file(journal_file_, to_json(Value::map({{"replace", references}})));
    install(rewrite, *repository_);
    remove_file(journal_file_);
    require_gone(rewrite, *repository_);
}

// A reference that has gone another way since stays where it is.
void History::finish_replacing(const Value& references) {
    const Log log{*repository_};
    Rewrite rewrite;
    for (const auto& name : references.keys()) {
        remove_file(fmt::format("{}/.git/{}.lock", workspace_.root, name));
        if (log.find(name).value_or(Commit{}).id == references[name]["from"].text())
            rewrite.references[name] = references[name]["to"].text();
    }
    install(rewrite, *repository_);
    remove_file(journal_file_);
}

void History::set_reference(const std::string& name, const std::string& commit) {
    without_files([&] { repository_->set_reference(name, commit); });
}

void pack_repository(const Workspace& workspace) {
    try {
        run_process(
            {"git", "--git-dir", workspace.root + "/.git", "-c", "gc.autoDetach=false", "gc", "--auto", "--quiet"}, {},
            gc_timeout_seconds);
    } catch (const Error&) {
        return;  // git is not installed
    }
}

void History::write(const NoteWrite& note) const {
    const auto file = workspace_.file(note.path);
    if (!note.after) return note.onto(workspace_.read_text(note.path)) ? void() : remove_file(file);
    if (const Blob old = blob_at(*repository_, note.earlier, note.path)) {
        const auto bytes = read_bytes(*repository_, old);
        const bool is_as_then = with_last_newline(decode_text(bytes)) == note.after;
        if (is_as_then || !exists(file)) {
            const auto saved = exchange_file(file, is_as_then ? bytes : encode_like(*note.after, bytes));
            if (const auto text = saved ? note.onto(decode_text(*saved)) : note.after; text != note.after)
                workspace_.write_text(note.path, *text);
            return;
        }
    }
    workspace_.edit_text(note.path, [&](const FileText& present) { return *note.onto(present); });
}

void History::journal(const Step& step) const {
    const Value writes = Value::list_of(step.writes, [](const NoteWrite& note) {
        Value record = note_record({note.path, note.after});
        record.merge(Value::map({{"before", fingerprint_of(note.before)}, {"earlier", note.earlier}}));
        return record;
    });
    write_file(journal_file_, to_json(Value::map({{"writes", writes},
                                                  {"paths", step.paths},
                                                  {"message", step.info.message},
                                                  {"by_owner", step.info.author == Author::owner}})));
}

std::string History::take(const Step& step) {
    require_committable(step.paths);
    journal(step);
    for (const auto& note : step.writes) write(note);
    auto commit = repository_->commit(step.paths, step.info);
    remove_file(journal_file_);

    return commit;
}

void History::finish_journal() {
    const auto text = read_file_if_any(journal_file_);
    if (!text) return;
    const Value record = try_parse_json(*text).value_or(Value{});
    Step step{{},
              record["paths"].texts(),
              {record["message"].text(), record["by_owner"].boolean().value_or(false) ? Author::owner : Author::reme}};

    const std::int64_t journalled = modified_seconds(journal_file_);
    for (const auto& lock : repository_ ? repository_->lock_files() : Strings{})
        if (const auto made = modified_seconds(lock); made >= journalled && made <= journalled + step_seconds)
            remove_file(lock);

    if (repository_ && record.has("advance")) return advance(record);
    if (repository_ && record.has("replace")) return finish_replacing(record["replace"]);

    // If someone has edited the note since, their text stands, and the step is given up.
    bool untouched = true;
    for (const auto& entry : record["writes"].items()) {
        const auto [path, after] = parse_note(entry);
        const auto now = workspace_.read_text(path);
        untouched = untouched && (fingerprint_of(now) == entry["before"].text() || now == after);
        step.writes.push_back({path, now, after, entry["earlier"].text()});
        remove_temporary_files(parent_of(workspace_.file(path)));
    }
    if (repository_ && untouched && !step.paths.empty()) take(step);
    remove_file(journal_file_);
}

}  // namespace reme
