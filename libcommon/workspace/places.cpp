#include "workspace/places.hpp"

#include <sys/stat.h>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "workspace/state.hpp"

namespace reme {
namespace {

constexpr std::string_view places_file = "/.state/local/places";
constexpr std::string_view renames_folder = "/.state/projects/";

// An inode is soon used again, so without a time of birth only the name can tell.
std::string identity_of(const std::string& folder) {
    struct stat status {};
    const std::int64_t born = birth_time(folder);
    return born == 0 || stat(folder.c_str(), &status) != 0 ? folder : fmt::format("{}-{}", status.st_ino, born);
}

// The same for all worktrees, and from before git init.
std::string home_of(const Checkout& checkout) {
    const auto& git = checkout.common_git_folder;
    return git.ends_with("/.git") ? parent_of(git) : git;
}

void read_rows(const std::string& file, std::vector<Value>& rows) {
    const auto text = read_file_if_any(file).value_or("");
    for (const auto line : split_lines(text))
        if (auto row = try_parse_json(line)) rows.push_back(std::move(*row));
}

}  // namespace

Places::Places(const Workspace& workspace) : workspace_{workspace} {
    std::vector<Value> rows;
    read_rows(workspace.root + std::string{places_file}, rows);
    for (const auto& row : std::exchange(rows, {}))
        known_[row["identity"].text()] = {row["folder"].text(), row["project"].text(), row["own_name"].text()};
    const auto folder = workspace.root + std::string{renames_folder};
    for (const auto& machine : list_folder(folder)) read_rows(folder + machine, rows);
    std::ranges::stable_sort(rows, {}, [](const Value& row) { return row["time"].integer(); });
    for (const auto& row : rows) follow_rename(row["from"].text(), row["to"].text());
}

void Places::follow_rename(const std::string& from, const std::string& to) {
    for (auto& [old, now] : renames_)
        if (now == from) now = to;
    renames_[from] = to;
    renames_.erase(to);
}

std::string Places::renamed(const std::string& project) const {
    const auto found = renames_.find(project);
    return found == renames_.end() ? project : found->second;
}

bool Places::is_general(const std::string& folder) const {
    return folder == "/" || folder == "/tmp" || is_under(resolve_path("~"), folder) ||
           is_under(folder, workspace_.root) || workspace_.root == folder + "/.reme";
}

std::string Places::project_at(const std::string& folder) const {
    if (const auto checkout = find_checkout(folder)) {
        if (checkout->root == workspace_.root) return {};
        const auto own_name = project_of_checkout(*checkout);
        const auto home = home_of(*checkout);
        const auto identity = identity_of(home);
        if (const auto found = known_.find(identity); found != known_.end() && identity != home)
            return renamed(found->second.project);
        // A fresh clone from the new remote of a checkout that is known.
        for (const auto& [other, known] : known_)
            if (known.own_name == own_name && !own_name.starts_with('/')) return renamed(known.project);
        return renamed(own_name);
    }
    for (auto above = folder; !known_.empty() && !is_general(above); above = parent_of(above))
        if (const auto found = known_.find(identity_of(above)); found != known_.end())
            return renamed(found->second.project);
    return {};
}

std::string Places::project_of(const Place& place) const {
    if (!place.folder.starts_with('/')) return {};
    const auto folder = resolve_path(place.folder);
    if (find_checkout(folder)) return project_at(folder);
    if (!exists(folder)) {
        for (const auto& [identity, known] : known_)
            if (known.folder == folder) return renamed(known.project);
        return renamed(place.remote.empty() ? folder + "/.git" : project_of_remote(place.remote));
    }
    if (is_general(folder)) return {};
    const auto project = place.is_start && !known_.contains(identity_of(folder)) ? "" : project_at(folder);
    return project.empty() ? renamed(folder) : project;
}

void Places::settle(const Place& place, const std::string& project) {
    if (project.empty() || !place.folder.starts_with('/') || !exists(place.folder)) return;
    auto folder = resolve_path(place.folder);
    const auto checkout = find_checkout(folder);
    if (checkout) folder = home_of(*checkout);
    const auto identity = identity_of(folder);
    if (!checkout && !known_.contains(identity) && project_at(folder) == project)
        return;  // it lies in one that is known
    const Known now{folder, project, checkout ? project_of_checkout(*checkout) : ""};
    Known& known = known_[identity];
    if (known.folder == now.folder && known.own_name == now.own_name && renamed(known.project) == project) return;
    known = now;
    const Lock lock = State{workspace_}.lock("places");
    const Value row =
        Value::map({{"identity", identity}, {"folder", folder}, {"project", project}, {"own_name", now.own_name}});
    append_lines(workspace_.root + std::string{places_file}, to_json(row) + "\n");
}

std::string Places::enter(const std::string& folder) {
    auto project = project_at(folder);
    settle({folder}, project);
    return project;
}

void Places::rename(const std::string& from, const std::string& to, Instant now) {
    const State state{workspace_};
    const auto file = fmt::format("{}{}{}", workspace_.root, renames_folder, state.machine());
    const Lock lock = state.lock("places");
    append_lines(file, to_json(Value::map({{"time", now.seconds}, {"from", from}, {"to", to}})) + "\n");
    follow_rename(from, to);
}

Strings Places::folders_of(const std::string& project) const {
    Strings folders;
    for (const auto& [identity, known] : known_)
        if (renamed(known.project) == project) add_once(folders, known.folder);
    std::ranges::sort(folders);
    return folders;
}

}  // namespace reme
