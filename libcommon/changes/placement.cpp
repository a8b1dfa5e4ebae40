#include "changes/placement.hpp"

#include "base/files.hpp"
#include "base/path.hpp"
#include "grammar/phrases.hpp"
#include "statements/rule_lists.hpp"
#include "workspace/names.hpp"
#include "workspace/project.hpp"

namespace reme {

std::string path_for(const Unit& unit, Draft& draft) {
    const auto key = subject_key(unit.name);
    const auto is_own = [&](const std::string& path) {
        return draft.find(path)->frontmatter().text("project") == unit.project;
    };
    const bool is_list = unit.bucket == Bucket::personal && unit.name == rule_list_name(unit.project);
    for (const auto& path : is_list ? draft.paths() : std::set<std::string>{})
        if (may_be_rule_list(draft.workspace(), path) && draft.find(path) && is_rule_list(*draft.find(path)) &&
            is_own(path))
            return path;
    Strings named;
    for (const auto& path : is_list ? std::set<std::string>{} : draft.named_like({key})) {
        const auto note = draft.find(path);
        const bool same_kind =
            (bucket_of(draft.workspace(), path) == Bucket::procedure) == (unit.bucket == Bucket::procedure);
        // What a project learns goes in its own note, where it cannot overwrite what holds elsewhere.
        const bool fits = note && is_open_to(*note, unit.project) && (unit.project.empty() || is_own(path));
        if (fits && same_kind && is_file_name(file_name(path)) && has(keys_of(*note, path), key)) named.push_back(path);
    }
    if (const auto own = std::find_if(named.begin(), named.end(), is_own); own != named.end()) return *own;
    // Outside any project, a name that several projects use means none of them.
    if (named.size() == 1) return named.front();

    // A symbolic link is no note, wherever it leads, but its name is not free.
    const auto is_taken = [&](const std::string& path) {
        return is_symbolic_link(draft.workspace().root + "/" + path) || draft.find(path) != nullptr;
    };
    auto stem = bucket_folder(draft.workspace(), unit.bucket) + "/" + slug_of(unit.name);
    if (is_taken(stem + ".md") && !unit.project.empty()) stem += "-" + slug_of(project_name(unit.project));
    auto path = stem + ".md";
    for (int number = 2; is_taken(path); ++number) path = fmt::format("{}-{}.md", stem, number);
    return path;
}

}  // namespace reme
