#include "actions/projects.hpp"

#include "base/json.hpp"
#include "notes/projects.hpp"

namespace reme {

Exit manage_projects(const Tool& tool) {
    const Strings& words = tool.arguments.operands;
    if (!words.empty() && (words.size() != 3 || (words[0] != "rename" && words[0] != "merge")))
        throw Error{"give no operands, or rename OLD NEW, or merge FROM INTO"};
    const Workspace workspace = tool.workspace(Access::read);
    const auto projects = list_projects(workspace, tool.clock);
    if (words.empty()) {
        for (const auto& one : projects)
            tool.result(
                Value::map({{"project", one.project},
                            {"conversations", one.conversations},
                            {"daily_notes", one.daily_notes},
                            {"digest_notes", one.digest_notes},
                            {"date", text_or_null(text_of(one.last_day))},
                            {"folders", one.folders}}),
                fmt::format("{:10}  {}  ({}, {}){}{}", text_of(one.last_day), one.project,
                            counted(one.conversations, "conversation"), counted(one.digest_notes, "digest note"),
                            one.folders.empty() ? "" : "  ", join(one.folders, " ")));
        return projects.empty() ? Exit::nothing_found : Exit::ok;
    }
    const bool merges = words[0] == "merge";
    const auto from = project_named(words[1], projects);
    const auto to = merges ? project_named(words[2], projects) : one_line(words[2]);
    if (to.empty() || to == "." || to == from) throw Error{"give another name than that"};
    if (!merges && std::ranges::count(projects, to, &ProjectSummary::project) > 0)
        throw Error{"there is a project {} already; use merge to join the two", to};
    rename_project(from, to, workspace, tool.clock);
    tool.report(Value::map({{"from", from}, {"to", to}}),
                fmt::format("{} is now {}{}", from, merges ? "part of " : "", to));
    return Exit::ok;
}

}  // namespace reme
