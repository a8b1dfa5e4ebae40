#include "study/edits.hpp"

#include "base/json.hpp"

namespace reme {
namespace {

constexpr std::string_view kind_names[] = {"merge", "remove", "adopt"};

}  // namespace

std::vector<GraphEdit> read_graph_edits(const Workspace& workspace) {
    std::vector<GraphEdit> edits;
    for (const auto& [record, place] : parse_json_records(workspace.read_text(edits_path).value_or(""), edits_path)) {
        const auto* kind = std::find(std::begin(kind_names), std::end(kind_names), record["op"].text());
        const auto day = Date::parse(record["date"].text());
        if (kind == std::end(kind_names) || !day || record["label"].text().empty() ||
            (*kind == "merge" && record["into"].text().empty()))
            throw Error{"{}: needs an op (merge, remove or adopt), a date and a label, and a merge its into", place};
        edits.push_back({static_cast<GraphEdit::Kind>(kind - kind_names), parse_graph_kind(record["graph"].text()),
                         *day, record["label"].text(), record["into"].text(), record["node"], record["covers"].text()});
    }
    return edits;
}

std::string format_graph_edits(const std::vector<GraphEdit>& edits) {
    return to_json_lines(Value::list_of(edits, [](const GraphEdit& edit) {
        Value record = Value::map({{"op", kind_names[static_cast<std::size_t>(edit.kind)]},
                                   {"graph", graph_name(edit.graph)},
                                   {"date", edit.day.text()},
                                   {"label", edit.label}});
        if (edit.kind == GraphEdit::Kind::merge) record.set("into", edit.into);
        if (edit.kind == GraphEdit::Kind::adopt)
            record.merge(Value::map({{"covers", edit.covers}, {"node", edit.node}}));
        return record;
    }));
}

}  // namespace reme
