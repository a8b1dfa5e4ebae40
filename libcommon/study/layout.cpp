#include "study/layout.hpp"

#include <set>
#include "base/files.hpp"
#include "base/path.hpp"
#include "text/dates.hpp"

namespace reme {
namespace {

std::string spelt(Date day, char separator) {
    const auto parts = day.parts();
    return fmt::format("{1}{0}{2}{0}{3}", separator, parts.year, parts.month, parts.day);
}

}  // namespace

std::string_view graph_name(GraphKind kind) { return kind == GraphKind::knowledge ? "knowledge" : "error"; }

GraphKind parse_graph_kind(std::string_view name) {
    for (const GraphKind kind : graph_kinds)
        if (name == graph_name(kind)) return kind;
    throw Error{"'{}' is not a graph; there are knowledge and error", shorten(name, 40)};
}

std::string graph_path(GraphKind kind) { return fmt::format("{}/{}_graph.json", graphs_folder, graph_name(kind)); }

std::string input_path(Date day, std::string_view name) {
    return fmt::format("{}/{}/{}", inputs_folder, spelt(day, '.'), name);
}

std::string day_path(Date day, std::string_view extension) {
    return fmt::format("{}/{}/{}{}", days_folder, spelt(day, '.'), spelt(day, '_'), extension);
}

std::string plan_path(Date last_day) {
    return fmt::format("{0}/{1}_to_{2}/{1}_to_{2}.md", plans_folder, spelt(last_day - 6, '_'), spelt(last_day, '_'));
}

bool spans_days(std::string_view path) {
    return is_under(path, plans_folder) || path == snapshot_path || parent_of(path) == graphs_folder;
}

std::vector<Date> days_under(const Workspace& workspace, std::string_view folder) {
    std::set<Date> days;
    for (const auto& name : list_folder(workspace.file(folder)))
        if (const auto day = parse_loose_date(name)) days.insert(*day);
    return std::vector<Date>(days.begin(), days.end());
}

}  // namespace reme
