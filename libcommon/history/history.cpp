#include "history/history.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/process.hpp"

namespace reme {
namespace {

// A step takes its git locks within moments of being journalled. A later one is somebody else's.
constexpr std::int64_t step_seconds = 10;
constexpr double gc_timeout_seconds = 600;

}  // namespace

History::History(const Workspace& workspace, const Clock& clock)
    : workspace_{workspace},
      clock_{clock},
      state_{workspace},
      lock_{state_.lock("history")},
      journal_file_{state_.local_file("journal.json")} {
    if (Repository::exists_at(workspace.root)) repository_.emplace(workspace.root, clock);
    finish_journal();
}

void History::require_committable(const Strings& paths) const {
    if (repository_) repository_->require_committable(paths);
}

void History::commit_hand_edits() {
    const Strings paths = repository_ ? repository_->changed_notes(workspace_.folders.digest) : Strings{};
    if (paths.empty()) return;
    const auto subject = paths.size() == 1 ? one_line(paths[0]) : counted(paths.size(), "digest note");
    commit_as_they_are(paths, {fmt::format("Edit {} by hand\n", subject), Author::owner});
}

void History::begin() {
    if (!repository_) {
        Repository::create(workspace_.root, state_.local_file("repository-" + random_id()));
        repository_.emplace(workspace_.root, clock_);
    }
    commit_hand_edits();
}

std::string History::commit_as_they_are(const Strings& paths, const CommitInfo& info) {
    return take({{}, paths, info});
}

std::string History::write_and_commit(const std::vector<NoteText>& notes, const std::string& message) {
    Step step{{}, {}, {message}};
    for (const auto& note : notes) {
        step.writes.push_back({note, fingerprint(note.path)});
        step.paths.push_back(note.path);
    }
    return take(step);
}

std::string History::hold_for_review(const std::string& id, const NoteText& note, const std::string& message) {
    require_committable({note.path});
    journal({});  // only so that its lock is known for ours
    const auto bytes = encode_like(note.text, read_file_if_any(workspace_.file(note.path)).value_or(""));
    auto commit = repository_->commit_on_branch(std::string{review_branch_prefix} + id, note.path, bytes, {message});
    remove_file(journal_file_);
    return commit;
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

std::string History::fingerprint(const std::string& path) const {
    const auto text = workspace_.read_text(path);
    return text ? hash_id({*text}) : "";
}

void History::journal(const Step& step) const {
    const Value writes = Value::list_of(step.writes, [](const Write& write) {
        return Value::map({{"path", write.note.path}, {"text", write.note.text}, {"before", write.before}});
    });
    write_file(journal_file_, to_json(Value::map({{"writes", writes},
                                                  {"paths", step.paths},
                                                  {"message", step.info.message},
                                                  {"by_owner", step.info.author == Author::owner}})));
}

std::string History::take(const Step& step) {
    require_committable(step.paths);
    journal(step);
    for (const auto& write : step.writes) workspace_.write_text(write.note.path, write.note.text);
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
    for (const auto& write : record["writes"].items())
        step.writes.push_back({{write["path"].text(), write["text"].text()}, write["before"].text()});

    const std::int64_t journalled = modified_seconds(journal_file_);
    for (const auto& lock : repository_ ? repository_->lock_files() : Strings{})
        if (const auto made = modified_seconds(lock); made >= journalled && made <= journalled + step_seconds)
            remove_file(lock);

    // If someone has edited the note since, their text stands, and the step is given up.
    bool untouched = true;
    for (const auto& write : step.writes) {
        const auto now = fingerprint(write.note.path);
        untouched = untouched && (now == write.before || now == hash_id({write.note.text}));
        remove_temporary_files(parent_of(workspace_.file(write.note.path)));
    }
    if (repository_ && untouched && !step.paths.empty()) take(step);
    remove_file(journal_file_);
}

}  // namespace reme
