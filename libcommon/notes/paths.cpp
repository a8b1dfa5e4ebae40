#include "notes/paths.hpp"

#include "base/files.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "workspace/names.hpp"

namespace reme {
namespace {

bool has_extension(std::string_view path) {
    static const Pattern extension{R"(.\.(?:[A-Za-z][A-Za-z0-9]{0,9}|7z|3gp)$)"};
    return extension.occurs_in(file_name(path));
}

// Of the path as it was spelt, or as symbolic links resolve it.
void require_open(const std::string& spelt, const std::string& path, const Workspace& workspace, Access access) {
    const auto lower = ascii_lower(spelt);
    const auto parts = split(lower, '/');
    if (has(parts, ".git") || is_under(lower, ".state") || parts.back() == ".env" || parts.back().starts_with(".env."))
        throw Error{"{} is not a note", path};
    if (access == Access::read) return;
    if (spelt.empty()) throw Error{"that is the workspace itself"};
    if (is_under(lower, ascii_lower(workspace.folders.metadata)) ||
        std::any_of(parts.begin(), parts.end(), [](auto part) { return part.starts_with('.'); }))
        throw Error{"{} is hidden or belongs to the index, and cannot be changed this way", path};
}

void require_creatable(const std::string& path, std::string_view typed, const Workspace& workspace) {
    if (trim(typed).ends_with('/')) throw Error{"{}/ names a folder that does not exist; give a file's path", path};
    if (holds_own_folder(workspace, path)) throw Error{"{} is one of the workspace's own folders", path};
    auto part = path;
    for (; part != "." && !exists(workspace.file(part)); part = parent_of(part))
        require_file_name(file_name(part), "the path's part");
    if (part != "." && !is_folder(workspace.file(part))) throw Error{"{} is a file, not a folder", part};
}

}  // namespace

std::string unfollowed_file(const Workspace& workspace, const std::string& path) {
    return fmt::format("{}/{}", workspace.file(parent_of(path)), file_name(path));
}

bool holds_own_folder(const Workspace& workspace, const std::string& path) {
    const Folders& folders = workspace.folders;
    const auto spelt = unfollowed_file(workspace, path);
    const Strings all{folders.daily,       folders.digest,  folders.resource, workspace.dialog_folder(),
                      folders.mem_session, folders.metadata};
    return std::any_of(all.begin(), all.end(), [&](const std::string& own) {
        return is_under(own, path) || is_under(workspace.file(own), spelt);
    });
}

std::string note_path(const Workspace& workspace, std::string_view typed, Access access, Extension extension) {
    if (trim(typed).empty()) throw Error{"`path` is required"};
    auto path = workspace.path_of(trim(typed));
    const bool means_folder =
        trim(typed).ends_with('/') || (extension == Extension::unless_folder && is_folder(workspace.file(path)));
    if (extension != Extension::as_given && !means_folder && !path.empty() && !workspace.has_file(path)) {
        const bool is_new_name =
            !has_extension(path) && !is_folder(workspace.file(path)) && !file_name(path).starts_with('.');
        if (is_new_name || workspace.has_file(path + ".md")) path += ".md";
    }
    for (const auto& spelt : {path, workspace.path_of(workspace.file(path))})
        require_open(spelt, path, workspace, access);
    if (access == Access::write && !exists(workspace.file(path))) require_creatable(path, typed, workspace);
    return path;
}

void require_file(const Workspace& workspace, const std::string& path) {
    if (is_folder(workspace.file(path))) throw Error{"{} is a folder, not a file", path.empty() ? "." : path};
    if (!exists(workspace.file(path))) throw NotFound{"file {} does not exist", path};
}

}  // namespace reme
