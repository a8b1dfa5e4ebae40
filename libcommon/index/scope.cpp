#include "index/scope.hpp"

#include <fnmatch.h>

#include "base/files.hpp"
#include "base/path.hpp"
#include "text/word_set.hpp"
#include "workspace/names.hpp"

namespace reme {
namespace {

constexpr std::string_view vault_renditions = "/_vault/";

// Each day of study leaves a plan much like the last. The one in force is in memory/MEMORY.md.
constexpr const char* past_plans_folder = "memory/weekly_memory";

bool matches(const Strings& steps, const std::vector<std::string_view>& names) {
    // reached[n]: the steps so far can match the first n names.
    std::vector<char> reached(names.size() + 1);
    reached[0] = 1;
    for (const auto& step : steps) {
        if (step == "**") {
            for (std::size_t n = 1; n <= names.size(); ++n) reached[n] = static_cast<char>(reached[n] | reached[n - 1]);
            continue;
        }
        for (std::size_t n = names.size(); n > 0; --n)
            reached[n] = static_cast<char>(reached[n - 1] != 0 &&
                                           fnmatch(step.c_str(), std::string{names[n - 1]}.c_str(), 0) == 0);
        reached[0] = 0;
    }
    return reached.back() != 0;
}

}  // namespace

IgnoreRules::IgnoreRules(std::string_view text) {
    for (auto line : split_lines(text)) {
        line = trim(line);
        if (line.starts_with('#') || trim(line, "!/").empty()) continue;
        Rule rule{{}, line.starts_with('!'), line.ends_with('/')};
        line.remove_prefix(rule.negated);
        line.remove_suffix(rule.folders_only);
        if (!contains(line, "/")) rule.steps.emplace_back("**");
        const auto glob = normal_path(trim(line, "/"));
        for (const auto step : split(glob, '/')) rule.steps.emplace_back(step);
        if (rule.steps.back() == "**") rule.steps.emplace_back("*");
        rules_.push_back(std::move(rule));
    }
}

bool IgnoreRules::ignores(std::string_view path, bool is_folder) const {
    if (rules_.empty()) return false;
    const auto names = split(path, '/');
    for (auto rule = rules_.rbegin(); rule != rules_.rend(); ++rule)
        if ((is_folder || !rule->folders_only) && matches(rule->steps, names)) return !rule->negated;
    return false;
}

bool IgnoreRules::hides(std::string_view path, bool is_folder) const {
    for (auto at = path.find('/'); at != std::string_view::npos; at = path.find('/', at + 1))
        if (ignores(path.substr(0, at), true)) return true;
    return ignores(path, is_folder);
}

std::string_view area_name(Area area) {
    return area == Area::notes ? "notes" : area == Area::resource ? "resource" : "session";
}

std::vector<Area> parse_areas(std::string_view names) {
    std::vector<Area> areas;
    for (const auto name : split(names, ',')) {
        const auto* area = std::find_if(std::begin(all_areas), std::end(all_areas),
                                        [&](Area known) { return area_name(known) == trim(name); });
        if (area == std::end(all_areas)) throw Error{"'{}' is not notes, resource or session", name};
        add_once(areas, *area);
    }
    return areas;
}

Area area_of(const Workspace& workspace, std::string_view path) {
    if (is_under(path, workspace.folders.session)) return Area::session;
    return is_under(path, workspace.folders.resource) ? Area::resource : Area::notes;
}

std::string area_folder(const Workspace& workspace, Area area) {
    if (area == Area::session) return workspace.dialog_folder();
    return area == Area::resource ? workspace.folders.resource : "";
}

std::string rendition_folder(const Workspace& workspace) { return workspace.folders.resource + "/.text"; }

std::string rendition_of(const Workspace& workspace, std::string_view resource) {
    if (!is_under(resource, workspace.folders.resource))
        return fmt::format("{}{}{}.txt", rendition_folder(workspace), vault_renditions, resource);
    return fmt::format("{}{}.txt", rendition_folder(workspace), resource.substr(workspace.folders.resource.size()));
}

bool has_rendition(const Workspace& workspace, std::string_view resource) {
    const auto made = file_times(workspace.root + "/" + rendition_of(workspace, resource)).changed;
    const auto changed = made == 0 ? 0 : file_times(fmt::format("{}/{}", workspace.root, resource)).changed;
    return changed != 0 && made >= changed;
}

Scope::Scope(const Workspace& workspace, Area area)
    : workspace_{&workspace},
      area_{area},
      top_{area_folder(workspace, area)},
      excluded_{workspace.folders.resource, workspace.folders.session, workspace.folders.mem_session,
                workspace.folders.metadata, past_plans_folder},
      ignored_{workspace.read_text(".remeignore").value_or("")} {
    if (workspace.is_logseq) excluded_.emplace_back("logseq");  // its settings, and old versions of pages
    if (area == Area::notes) return;
    const auto folder = workspace.root + "/" + *top_;
    if (!is_folder(folder) || resolve_path(folder) != folder || ignored_.hides(*top_, true)) top_.reset();
}

bool Scope::has_folder(std::string_view path) const {
    if (area_ == Area::resource && path == rendition_folder(*workspace_)) return true;
    return !file_name(path).starts_with('.') && !has(excluded_, path) && !ignored_.ignores(path, true);
}

bool Scope::has_resource(std::string_view path) const {
    static const WordSet text_types{"md markdown txt json jsonl csv tsv yaml yml html htm log rst"};
    const auto renditions = rendition_folder(*workspace_);
    if (!is_under(path, renditions))
        return text_types.contains(ascii_lower(path.substr(path.rfind('.') + 1))) && !has_rendition(*workspace_, path);
    if (!path.ends_with(".txt")) return false;
    const auto rest = std::string{path.substr(0, path.size() - 4).substr(renditions.size())};
    const auto is_rendered = [&](const std::string& original) {
        return has_rendition(*workspace_, original) && !ignored_.hides(original);
    };
    return is_rendered(*top_ + rest) ||
           (rest.starts_with(vault_renditions) && is_rendered(rest.substr(vault_renditions.size())));
}

bool Scope::has_file(std::string_view path) const {
    const bool wanted = area_ == Area::notes     ? is_markdown(path)
                        : area_ == Area::session ? path.ends_with(".jsonl")
                                                 : has_resource(path);
    return wanted && !ignores_file(path);
}

bool Scope::ignores_file(std::string_view path) const {
    return is_conflict_copy(path) || file_name(path).starts_with('.') || ignored_.ignores(path, false);
}

}  // namespace reme
