#include "notes/editor.hpp"

#include "base/limits.hpp"
#include "base/path.hpp"
#include "history/log.hpp"
#include "notes/paths.hpp"
#include "workspace/day_index.hpp"

namespace reme {
namespace {

void require_writable(const Workspace& workspace, const std::string& path, std::size_t bytes) {
    if (is_folder(workspace.file(path))) throw Error{"{} is a folder, not a file", path};
    if (is_markdown(path) && bytes > max_note_bytes)
        throw Error{"{} would be larger than {} MiB", path, max_note_bytes >> 20};
}

}  // namespace

Editor::Editor(const Workspace& workspace, const Clock& clock)
    : workspace_{workspace}, clock_{clock}, history_{workspace, clock}, lock_{State{workspace}.lock_notes()} {}

// Those that are not to be committed yet. It also notes the days.
Strings Editor::digest_paths_among(const Strings& paths) {
    Strings in_digest;
    for (const auto& spelt : paths) {
        const auto path = workspace_.path_of(workspace_.file(spelt));
        if (is_under(path, workspace_.folders.digest) && !has(to_commit_, path)) in_digest.push_back(path);
        if (const auto day = workspace_.day_of(path);
            day && parent_of(path) == workspace_.day_folder(*day) && is_markdown(path))
            days_.insert(*day);
    }
    return in_digest;
}

void Editor::resume(const Strings& paths) { to_commit_ = digest_paths_among(paths); }

bool Editor::keep(Strings paths, Copy about) {
    std::erase_if(paths, [&](const std::string& path) {
        return !workspace_.has_file(path) || (is_under(path, workspace_.folders.digest) && is_markdown(path));
    });
    if (paths.empty()) return false;
    about.paths = std::move(paths);
    about.time = clock_.now();
    if (const auto* repository = history_.repository()) about.last_commit = Log{*repository}.head();
    make_copy(workspace_, std::move(about));
    return true;
}

void Editor::prepare(const Strings& paths) {
    const Strings in_digest = digest_paths_among(paths);
    if (in_digest.empty()) return;
    history_.require_committable(in_digest);
    if (to_commit_.empty()) history_.begin();
    // What is no note is not among the hand edits, and would be lost for good.
    Strings others = in_digest;
    std::erase_if(others, [&](const std::string& path) { return is_markdown(path) || !workspace_.has_file(path); });
    if (!others.empty()) history_.commit_as_they_are(others, {fmt::format("Keep {}\n", one_line(others.front()))});
    to_commit_.insert(to_commit_.end(), in_digest.begin(), in_digest.end());
}

void Editor::write(const std::string& path, std::string_view text) {
    require_writable(workspace_, path, text.size());
    prepare({path});
    exists(workspace_.file(path)) ? workspace_.write_text(path, text) : write_file(workspace_.file(path), text);
}

void Editor::write_bytes(const std::string& path, std::string_view bytes) {
    require_writable(workspace_, path, bytes.size());
    prepare({path});
    write_file(workspace_.file(path), bytes);
}

void Editor::copy(const std::string& from, const std::string& to) {
    prepare({to});
    copy_file(workspace_.file(from), workspace_.file(to));
}

void Editor::remove(const std::string& path) {
    const auto spelt = unfollowed_file(workspace_, path);
    if (!is_symbolic_link(spelt)) prepare({path});
    remove_file(spelt);
}

std::string Editor::finish(const std::string& message) {
    for (const Date day : std::exchange(days_, {})) refresh_day_index(workspace_, day);
    return to_commit_.empty() ? "" : history_.commit_as_they_are(std::exchange(to_commit_, {}), {message});
}

}  // namespace reme
