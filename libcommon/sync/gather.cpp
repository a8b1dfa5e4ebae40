#include "sync/gather.hpp"

#include "base/json.hpp"
#include "base/path.hpp"
#include "dialog/dialog.hpp"
#include "history/log.hpp"
#include "history/trees.hpp"
#include "index/scope.hpp"
#include "study/layout.hpp"
#include "sync/outgoing.hpp"
#include "workspace/vault.hpp"

namespace reme {
namespace {

// Hosts of git refuse larger ones.
constexpr std::uint64_t max_shared_bytes = 50 << 20;

// Empty if nothing keeps it here.
std::string hindrance(const Workspace& workspace, const std::string& path) {
    const auto file = workspace.file(path);
    if (file_size(file) > max_shared_bytes) return fmt::format("it is over {} MiB", max_shared_bytes >> 20);
    return secrets_in_file(path, read_file_if_any(file).value_or("")).empty() ? "" : "it seems to hold a secret";
}

}  // namespace

std::size_t gather(const Workspace& workspace, History& history, Sharing sharing, const Strings& fetched,
                   const Warn& warn) {
    const Repository& repository = *history.repository();
    const Folders& folders = workspace.folders;
    Strings places{folders.daily,
                   ".state",
                   ".remeignore",
                   std::string{days_folder},
                   std::string{plans_folder},
                   std::string{inputs_folder},
                   std::string{graphs_folder},
                   std::string{snapshot_path},
                   std::string{study_log_path}};
    if (sharing.resources) places.push_back(folders.resource);

    const IgnoreRules ignored{workspace.read_text(".remeignore").value_or("")};
    Strings paths;
    for (const auto& place : places)
        for (auto& path : repository.changed_files(place)) paths.push_back(std::move(path));
    for (auto& path : read_vault_choices(workspace).sync ? repository.changed_files("*") : Strings{})
        if (is_in_vault(workspace, path) && !is_under(path, folders.daily) &&
            (is_markdown(path) || sharing.resources) && !ignored.hides(path) && !is_under(path, "logseq"))
            paths.push_back(std::move(path));
    const auto head = Log{repository}.head();
    // What is forgotten from a dialog that was shared once goes out in any case, if no new message would go with it.
    for (auto& path : repository.changed_files(workspace.dialog_folder())) {
        const auto shared = read_bytes(repository, blob_at(repository, head, path));
        const auto text = workspace.read_text(path).value_or("");
        const auto lines = split_lines(text);
        const auto was_shared = [&](std::string_view line) {
            return contains(shared, to_json(try_parse_json(line).value_or(Value{})["id"]));
        };
        if (sharing.dialogs || (!shared.empty() && std::all_of(lines.begin(), lines.end(), was_shared)))
            paths.push_back(std::move(path));
    }
    for (const auto& session : sharing.dialogs ? list_sessions(workspace) : Strings{})
        if (auto path = workspace.dialog_folder() + "/" + session + ".jsonl"; !blob_at(repository, head, path))
            add_once(paths, path);

    std::erase_if(paths, [&](const std::string& path) {
        const bool is_lesson = is_under(path, study_folder) && path.ends_with("/events.jsonl");
        if (is_lesson || has(fetched, path) || is_under(path, ".state/local") ||
            (file_name(path).starts_with('.') && path != ".remeignore"))
            return true;
        const auto reason = hindrance(workspace, path);
        if (!reason.empty()) warn(fmt::format("{} stays on this machine, as {}", path, reason));
        return !reason.empty();
    });
    if (paths.empty() || (head.empty() && paths == Strings{".state/format"})) return 0;
    return history.commit_as_they_are(paths, {fmt::format("Sync {}\n", counted(paths.size(), "file"))}).empty()
               ? 0
               : paths.size();
}

}  // namespace reme
