#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/platform.hpp"
#include "base/stop.hpp"
#include "jobs/run.hpp"
#include "model/embeddings.hpp"
#include "notes/listing.hpp"
#include "vectors/watching.hpp"

namespace reme {
namespace {

constexpr double poll_seconds = 2;
constexpr double wait_for_watcher_seconds = 5;

// It takes over when another watcher of the workspace ends.
void watch_index_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    const Observer observer{step.context.observer.warn};
    const auto endpoint = connect_embedder(step.context.config);
    do {
        try {
            return watch_with_vectors(workspace, endpoint, observer, release_free_memory);
        } catch (const AlreadyWatched& other) {
            step.context.observer.progress(other.what());
        }
    } while (pause_for(wait_for_watcher_seconds));
}

const Value& setting_or_argument(const Step& step, std::string_view key) {
    return (step.settings.has(key) ? step.settings : step.data)[key];
}

// An entry of watch_dirs may begin with the name of a setting, as in daily_dir/2026-03-02.
std::string folder_named(const std::string& entry, const Workspace& workspace) {
    const Folders& folders = workspace.folders;
    const auto first = entry.substr(0, entry.find('/'));
    for (const auto& [key, folder] : {std::pair{"daily_dir", folders.daily},
                                      {"digest_dir", folders.digest},
                                      {"resource_dir", folders.resource},
                                      {"session_dir", folders.session},
                                      {"workspace_dir", "."}})
        if (first == key) return workspace.path_of(folder + entry.substr(first.size()));
    return note_path(workspace, entry, Access::read, Extension::as_given);
}

using Stamps = std::map<std::string, std::string>;

Stamps stamps_now(const Step& step, const Workspace& workspace) {
    Stamps stamps;
    for (const auto& entry : setting_or_argument(step, "watch_dirs").texts()) {
        const auto folder = folder_named(entry, workspace);
        if (!is_folder(workspace.file(folder))) continue;
        for (const auto& path :
             list_notes(workspace, {folder, true, setting_or_argument(step, "watch_suffixes").texts()}))
            stamps[path] =
                fmt::format("{} {}", file_times(workspace.file(path)).modified, file_size(workspace.file(path)));
    }
    return stamps;
}

// Runs dispatch_steps on what has changed since they last succeeded, which they find under `changes`.
void dispatch_changes(const Step& step, const Workspace& workspace, const Stamps& now) {
    const State state{workspace};
    Strings names;
    for (const auto& child : step.settings["dispatch_steps"].items())
        names.push_back(step_definition(child)["backend"].text());
    const auto file = state.local_file(
        "watched/" + hash_id({to_json(setting_or_argument(step, "watch_dirs")),
                              to_json(setting_or_argument(step, "watch_suffixes")), join(names, " ")}));
    const Value stored = read_record_file(file);
    Stamps before;
    for (std::size_t i = 0; i < stored.keys().size(); ++i) before[stored.keys()[i]] = stored.items()[i].text();
    Value changes = Value::list();
    Value fresh = Value::map();
    for (const auto& [path, stamp] : now) {
        if (!before.contains(path) || before[path] != stamp)
            changes.push(Value::map({{"path", path}, {"change", before.contains(path) ? "modified" : "added"}}));
        fresh.append(path, stamp);
    }
    for (const auto& [path, stamp] : before)
        if (!now.contains(path)) changes.push(Value::map({{"path", path}, {"change", "deleted"}}));
    if (step.data.set("changes", changes).items().empty()) return;
    for (const auto& child : step.settings["dispatch_steps"].items())
        run_step(step_definition(child), step.context, step.data, step.response);
    state.prepare();
    write_file(file, to_json(fresh));
}

bool only_updates_index(const Step& step) {
    const auto& children = step.settings["dispatch_steps"].items();
    return children.size() == 1 && step_definition(children[0])["backend"].text() == "update_index_step";
}

void init_changes_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    if (!only_updates_index(step)) return dispatch_changes(step, workspace, stamps_now(step, workspace));
    run_step(step_definition(step.settings["dispatch_steps"].items()[0]), step.context, step.data, step.response);
}

// Files that are still being written wait for the next look.
void watch_changes_step(const Step& step) {
    if (only_updates_index(step)) return watch_index_step(step);
    const Workspace workspace = step.workspace(Access::write);
    const double interval = std::max(step.settings["poll_interval"].number().value_or(poll_seconds), 0.05);
    std::optional<Stamps> handled;
    for (Stamps last = stamps_now(step, workspace); pause_for(interval);) {
        Stamps now = stamps_now(step, workspace);
        if (now == last && now != handled) dispatch_changes(step, workspace, handled.emplace(now));
        last = std::move(now);
    }
}

void log_changes_step(const Step& step) {
    for (const auto& change : step.data["changes"].items())
        step.context.observer.progress(fmt::format("{} {}", change["change"].text(), change["path"].text()));
}

// The watching steps keep that record themselves.
void update_catalog_step(const Step& step) {
    step.reply(counted(step.data["changes"].items().size(), "change") + " recorded");
}

}  // namespace

StepKinds watch_steps() {
    return {{"watch_index_step", watch_index_step},
            {"init_changes_step", init_changes_step},
            {"watch_changes_step", watch_changes_step},
            {"log_changes_step", log_changes_step},
            {"update_catalog_step", update_catalog_step}};
}

}  // namespace reme
