#pragma once
#include <optional>
#include <string>
#include <string_view>

#include <functional>
#include "base/date.hpp"
#include "base/error.hpp"
#include "config/settings.hpp"

namespace reme {

// A folder of notes. A "path" is relative to its root everywhere, as in links.
struct Workspace {
    std::string root;  // absolute, with no symbolic links
    Folders folders;
    LinkResolution links = LinkResolution::path;  // never automatic
    bool is_logseq = false;

    // The file that a path names. Throws if the path, or a symbolic link on it, leads outside the workspace.
    std::string file(std::string_view path) const;

    // The path for what a user typed: a path, or an absolute name inside the workspace.
    std::string path_of(std::string_view typed) const;

    // Whether the path, which may be any text, names a file inside the workspace.
    bool has_file(const std::string& path) const;

    // Decoded, or nothing if the file is absent.
    std::optional<std::string> read_text(std::string_view path) const;

    // Atomic and synced. An existing file keeps its encoding, and its unchanged lines their bytes.
    void write_text(std::string_view path, std::string_view text) const;
    // The same for what `edit` makes of the file's text. If someone saves the file meanwhile, it edits their text.
    using Edit = std::function<std::string(const std::optional<std::string>&)>;
    void edit_text(std::string_view path, const Edit& edit) const;

    // The Markdown files below a folder, sorted, without hidden and oversized ones, conflict copies and symbolic links.
    Strings notes_under(const std::string& folder) const;

    std::string day_folder(Date day) const { return folders.daily + "/" + day.text(); }
    std::string dialog_folder() const { return folders.session + "/dialog"; }

    std::string chat_folder() const { return folders.mem_session + "/chat"; }

    // The day of a path of the form daily/DATE/... or daily/DATE.md.
    std::optional<Date> day_of(std::string_view path) const;
};

// A learner's memory.
constexpr std::string_view study_folder = "memory";

enum class Access { read, write };

// The workspace is `chosen`, else REME_WORKSPACE, else the configured one, else the nearest .reme at or above the
// current folder, else ~/.reme. A writer makes one that is missing, and says so through `notify`.
Workspace open_workspace(const std::string& chosen, const Settings& settings, Access access, const Warn& notify);

// The one that a writer would get, but neither made nor checked.
Workspace intended_workspace(const std::string& chosen, const Settings& settings);

// The root that open_workspace would take, whether or not it exists; empty if none is named or found.
std::string find_workspace(const std::string& chosen, const Settings& settings);

// Makes a folder whose content git ignores.
void make_ignored_folder(const std::string& folder);

bool is_markdown(std::string_view path);

}  // namespace reme
