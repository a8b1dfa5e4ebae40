#include "statements/rule_lists.hpp"

#include "base/path.hpp"
#include "statements/bucket.hpp"
#include "workspace/day_index.hpp"
#include "workspace/names.hpp"
#include "workspace/project.hpp"

namespace reme {

std::string rule_list_name(const std::string& project) {
    constexpr std::size_t name_bytes = 30;  // so that the last word is in its file's name
    return project.empty() ? "Rules" : shorten(project_name(project), name_bytes) + " rules";
}

bool may_be_rule_list(const Workspace& workspace, std::string_view path) {
    return contains(file_name(path), rule_list_kind) && bucket_of(workspace, path) == Bucket::personal;
}

Strings rule_lists_for(const Workspace& workspace, const std::string& project) {
    Strings paths;
    for (const auto& path : workspace.notes_under(bucket_folder(workspace, Bucket::personal))) {
        if (!may_be_rule_list(workspace, path)) continue;
        const Frontmatter frontmatter = frontmatter_at(workspace, path);
        const auto& own = frontmatter.text("project");
        if (frontmatter.text("kind") == rule_list_kind && (own.empty() || own == project))
            paths.insert(own.empty() ? paths.begin() : paths.end(), path);
    }
    return paths;
}

std::string rule_list_path(const Workspace& workspace, const std::string& project) {
    for (const auto& path : rule_lists_for(workspace, project))
        if (frontmatter_at(workspace, path).text("project") == project) return path;
    const auto stem = bucket_folder(workspace, Bucket::personal) + "/" + slug_of(rule_list_name(project));
    auto path = stem + ".md";
    for (int number = 2; workspace.has_file(path); ++number) path = fmt::format("{}-{}.md", stem, number);
    return path;
}

}  // namespace reme
