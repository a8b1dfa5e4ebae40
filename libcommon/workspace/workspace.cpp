#include "workspace/workspace.hpp"

#include <sys/stat.h>
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/path.hpp"
#include "workspace/discovery.hpp"
#include "workspace/names.hpp"
#include "workspace/setup.hpp"
#include "workspace/state.hpp"
#include "workspace/vault.hpp"

namespace reme {
namespace {

// Whether what follows the first `known` bytes has no dots, doubled slashes or symbolic links.
bool is_plain(const std::string& file, std::size_t known) {
    if (file.find('\0') != std::string::npos || normal_path(file) != file) return false;
    for (std::size_t end = known; end != std::string::npos;) {
        end = file.find('/', end + 1);
        if (is_symbolic_link(file.substr(0, end))) return false;
    }
    return true;
}

std::string find_root(const std::string& chosen, const Settings& settings) {
    if (!chosen.empty()) return chosen;
    if (auto named = variable("REME_WORKSPACE")) return *named;
    if (!settings.workspace_dir.empty()) return settings.workspace_dir;
    if (const auto nearest = nearest_workspace()) {
        require_own_workspace(*nearest);
        return *nearest;
    }
    return is_folder(resolve_path("~/.reme")) ? "~/.reme" : "";
}

Workspace workspace_at(const std::string& found, const Settings& settings) {
    Workspace workspace{resolve_path(found.empty() ? ".reme" : found), settings.folders, settings.links};
    workspace.is_logseq = exists(workspace.root + "/logseq/config.edn");
    const bool is_vault =
        workspace.is_logseq || std::ranges::any_of(Strings{".obsidian", ".foam", vault_choices_file},
                                                   [&](auto& mark) { return exists(workspace.root + "/" + mark); });
    if (workspace.links == LinkResolution::automatic)
        workspace.links = is_vault ? LinkResolution::name : LinkResolution::path;
    // A visible folder that is there already stays in use: upstream's catalogue is in it, and forgetting must reach it.
    if (auto& metadata = workspace.folders.metadata;
        is_vault && metadata == Folders{}.metadata &&
        (is_folder(workspace.root + "/." + metadata) || !is_folder(workspace.root + "/" + metadata)))
        metadata.insert(0, ".");
    return workspace;
}

}  // namespace

std::string Workspace::file(std::string_view path) const {
    // The root has no links in it, so most paths need no resolving.
    if (auto plain = fmt::format("{}/{}", root, path); is_plain(plain, root.size())) return plain;
    auto resolved = resolve_path(fmt::format("{}/{}", root, path));
    if (path.starts_with('/') || path.find('\0') != std::string_view::npos || !is_under(resolved, root))
        throw Error{"{} leads outside the workspace", shorten(path, 200)};
    const auto spelt = normal_path(path);
    for (const auto part : split(std::string_view{resolved}.substr(root.size()), '/'))
        if ((part == ".git" || part == ".state" || part.starts_with(".env")) && !has(split(spelt, '/'), part))
            throw Error{"{} is not a note: it leads into {}", shorten(path, 200), part};
    return resolved;
}

std::string Workspace::path_of(std::string_view typed) const {
    const auto outside = [&] { return Error{"{} is outside the workspace", shorten(typed, 200)}; };
    if (!typed.starts_with('/')) {
        auto path = normal_path(replace_all(typed, "\\", "/"));
        if (is_under(path, "..")) throw outside();
        return path;
    }
    const auto resolved = resolve_path(typed);
    if (!is_under(resolved, root)) throw outside();
    return std::string{trim(std::string_view{resolved}.substr(root.size()), "/")};
}

bool Workspace::has_file(const std::string& path) const {
    try {
        const auto resolved = file(path);
        return exists(resolved) && !is_folder(resolved);
    } catch (const Error&) {
        return false;
    }
}

std::optional<std::string> Workspace::read_text(std::string_view path) const {
    const auto name = file(path);
    if (is_markdown(path) && file_size(name) > max_note_bytes)
        throw Error{"{} is larger than {} MiB", path, max_note_bytes >> 20};
    auto bytes = read_file_if_any(name);
    if (!bytes) return std::nullopt;
    return decode_text(std::move(*bytes));
}

void Workspace::write_text(std::string_view path, std::string_view text) const {
    edit_text(path, [&](const auto&) { return std::string{text}; });
}

void Workspace::edit_text(std::string_view path, const Edit& edit) const {
    const auto target = file(path);
    auto present = read_file_if_any(target);
    for (auto saved = present;;) {
        const auto bytes =
            encode_like(edit(saved ? std::optional{decode_text(*saved)} : std::nullopt), saved.value_or(""));
        if (is_markdown(path) && bytes.size() > max_note_bytes)
            throw Error{"{} would be larger than {} MiB", path, max_note_bytes >> 20};
        if (present == bytes) return;
        saved = exchange_file(target, bytes);
        if (saved == std::exchange(present, bytes)) return;
    }
}

Strings Workspace::notes_under(const std::string& folder) const {
    Strings paths;
    const auto resolved = file(folder);
    for (const auto& name : list_folder(resolved)) {
        auto path = folder + "/" + name;
        const auto spelt = resolved + "/" + name;
        struct stat status {};
        if (name.starts_with('.') || is_conflict_copy(name) || lstat(spelt.c_str(), &status) != 0) continue;
        if (S_ISDIR(status.st_mode))
            for (auto& inner : notes_under(path)) paths.push_back(std::move(inner));
        else if (is_markdown(name) && S_ISREG(status.st_mode) &&
                 static_cast<std::size_t>(status.st_size) <= max_note_bytes)
            paths.push_back(std::move(path));
    }
    return paths;
}

std::optional<Date> Workspace::day_of(std::string_view path) const {
    if (!path.starts_with(folders.daily + "/")) return std::nullopt;
    path.remove_prefix(folders.daily.size() + 1);
    return Date::parse(contains(path, "/") ? path.substr(0, path.find('/')) : file_stem(path));
}

Workspace open_workspace(const std::string& chosen, const Settings& settings, Access access, const Warn& notify) {
    const auto found = find_root(chosen, settings);
    if (found.empty() && access == Access::read)
        throw Error{"there is no workspace here; make one with 'reme init', or name one with -w"};
    Workspace workspace = workspace_at(found, settings);
    if (!is_folder(workspace.root)) {
        if (exists(workspace.root)) throw Error{"the workspace {} is not a folder", workspace.root};
        if (access == Access::read) throw Error{"the workspace {} does not exist", workspace.root};
        make_folders(workspace.root, 0700);
        if (found.empty()) {
            State{workspace}.prepare();
            ignore_in_enclosing_repository(workspace);
        }
        notify("made the workspace " + workspace.root);
    }
    const State state{workspace};  // refuses a newer format
    return workspace;
}

Workspace intended_workspace(const std::string& chosen, const Settings& settings) {
    return workspace_at(find_root(chosen, settings), settings);
}

std::string find_workspace(const std::string& chosen, const Settings& settings) {
    const auto found = find_root(chosen, settings);
    return found.empty() ? found : resolve_path(found);
}

void make_ignored_folder(const std::string& folder) {
    if (!exists(folder + "/.gitignore")) write_file(folder + "/.gitignore", "*\n");
}

bool is_markdown(std::string_view path) {
    return path.ends_with(".md") || (path.size() > 3 && ascii_lower(path.substr(path.size() - 3)) == ".md");
}

}  // namespace reme
