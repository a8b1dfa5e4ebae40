#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "workspace/workspace.hpp"

namespace reme {

// The parts of a workspace that are indexed, each apart from the others.
enum class Area : std::uint8_t { notes, resource, session };
constexpr Area all_areas[] = {Area::notes, Area::resource, Area::session};

std::string_view area_name(Area area);

// From "notes,session", each once.
std::vector<Area> parse_areas(std::string_view names);

// The area that a file at this path would be in.
Area area_of(const Workspace& workspace, std::string_view path);

// Whether or not it exists. Empty for the notes, which start at the root.
std::string area_folder(const Workspace& workspace, Area area);

// Rules in the form of a .gitignore: globs with * ? [] and **, a leading ! to take back, a leading / to anchor and a
// final / for folders alone.
class IgnoreRules {
public:
    explicit IgnoreRules(std::string_view text);

    bool ignores(std::string_view path, bool is_folder) const;

    // Whether it or a folder above it is ignored.
    bool hides(std::string_view path, bool is_folder = false) const;

private:
    struct Rule {
        Strings steps;
        bool negated = false;
        bool folders_only = false;
    };

    std::vector<Rule> rules_;
};

// Where the text of a resource is kept if the file itself will not do for searching: it is a PDF or a web page, holds
// secrets, or is in the vault.
std::string rendition_folder(const Workspace& workspace);
std::string rendition_of(const Workspace& workspace, std::string_view resource);

// Whether that text is there, and the resource has not changed since.
bool has_rendition(const Workspace& workspace, std::string_view resource);

// Which files belong in an area's index. Notes are the Markdown outside the folders for resources, sessions and
// metadata; resources are text files, or their renditions; sessions are dialogs. Hidden names and what .remeignore
// names are left out.
class Scope {
public:
    Scope(const Workspace& workspace, Area area);

    // Where its files are: a path, or empty for the root. Nothing if that folder is absent or ignored.
    const std::optional<std::string>& top() const { return top_; }

    // For a path whose parent is in scope.
    bool has_folder(std::string_view path) const;
    bool has_file(std::string_view path) const;

    // Whatever its kind.
    bool ignores_file(std::string_view path) const;

private:
    bool has_resource(std::string_view path) const;

    const Workspace* workspace_;
    Area area_;
    std::optional<std::string> top_;
    Strings excluded_;
    IgnoreRules ignored_;
};

}  // namespace reme
