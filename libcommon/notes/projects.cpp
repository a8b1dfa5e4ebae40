#include "notes/projects.hpp"

#include <map>

#include "base/files.hpp"
#include "dialog/capture.hpp"
#include "dialog/dialog.hpp"
#include "history/history.hpp"
#include "workspace/day_index.hpp"
#include "workspace/places.hpp"

namespace reme {
namespace {

Strings notes_of(const std::string& project, const std::string& folder, const Workspace& workspace) {
    Strings paths = workspace.notes_under(folder);
    std::erase_if(paths,
                  [&](const std::string& path) { return frontmatter_at(workspace, path).text("project") != project; });
    return paths;
}

void rename_in_dialog(const std::string& path, const std::string& from, const std::string& to,
                      const Workspace& workspace, const Clock& clock) {
    std::string text;
    bool has_changed = false;
    for (auto& [line, message] : read_dialog_lines(workspace, path, clock)) {
        if (message && message->project == from && message->time) {
            message->project = to;
            line = to_json(to_stored_record(*message, clock));
            has_changed = true;
        }
        text.append(line).push_back('\n');
    }
    if (has_changed) write_file(workspace.file(path), text);
}

}  // namespace

std::vector<ProjectSummary> list_projects(const Workspace& workspace, const Clock& clock) {
    std::map<std::string, ProjectSummary> found;
    for (const auto& path : workspace.notes_under(workspace.folders.daily)) {
        ProjectSummary& summary = found[frontmatter_at(workspace, path).text("project")];
        ++summary.daily_notes;
        summary.last_day = std::max(summary.last_day, workspace.day_of(path));
    }
    for (const auto& path : workspace.notes_under(workspace.folders.digest))
        ++found[frontmatter_at(workspace, path).text("project")].digest_notes;
    for (const auto& session : list_sessions(workspace)) {
        const auto last = last_message(workspace, session, clock);
        if (!last || last->verbatim) continue;
        ProjectSummary& summary = found[last->project];
        ++summary.conversations;
        summary.last_day = std::max(summary.last_day, last->day);
    }
    found.erase("");
    const Places places{workspace};
    std::vector<ProjectSummary> projects;
    for (auto& [project, summary] : found) {
        summary.project = project;
        summary.folders = places.folders_of(project);
        projects.push_back(std::move(summary));
    }
    return projects;
}

Strings projects_called(const std::string& name, const std::vector<ProjectSummary>& projects) {
    Strings fitting;
    for (const auto& summary : projects) {
        if (summary.project == name) return {name};
        if (project_name(summary.project) == name) fitting.push_back(summary.project);
    }
    return fitting;
}

std::string project_named(const std::string& name, const std::vector<ProjectSummary>& projects) {
    const Strings fitting = projects_called(name, projects);
    if (fitting.empty()) throw Error{"there is no project {}; reme-memory projects lists them", name};
    if (fitting.size() > 1) throw Error{"{} may be {}; give its full name", name, join(fitting, " or ")};
    return fitting.front();
}

void rename_project(const std::string& from, const std::string& to, const Workspace& workspace, const Clock& clock) {
    const State state{workspace};
    const Lock run = state.lock("dream");
    const Lock dialogs = lock_all_dialogs(workspace);
    Places{workspace}.rename(from, to, clock.now());
    for (const auto& session : list_sessions(workspace))
        rename_in_dialog(dialog_path(workspace, session), from, to, workspace, clock);

    History history{workspace, clock};
    std::vector<NoteWrite> writes;
    for (const auto& path : notes_of(from, workspace.folders.digest, workspace)) {
        const auto text = workspace.read_text(path).value_or("");
        writes.push_back({path, text, with_field(text, "project", to)});
    }
    if (!writes.empty()) {
        history.begin();
        history.write_and_commit(writes, fmt::format("Rename the project {} to {}\n", from, to));
    }

    const Lock notes = state.lock_notes();
    for (const auto& path : notes_of(from, workspace.folders.daily, workspace)) {
        workspace.edit_text(path, [&](const auto& text) { return with_field(text.value_or(""), "project", to); });
        if (const auto day = workspace.day_of(path)) refresh_day_index(workspace, *day);
    }
}

}  // namespace reme
