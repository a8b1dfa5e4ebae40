#pragma once
#include "study/graph.hpp"

namespace reme {

// Null if there is no file. Throws if it is damaged.
Value read_graph_file(const Workspace& workspace, GraphKind kind);

Value graph_record(const StudyGraphs& graphs, GraphKind kind, const std::string& updated_at);
Value node_record(const Node& node, const StudyGraphs& graphs);

// From an edit that adopts it. Its links are by label.
Node read_node(const Value& record, GraphKind kind, Date day);

// What another program or a person has done to the file since ReMe wrote it; for a file that ReMe never wrote, all that
// it holds. `graphs` is what is known without that.
std::vector<GraphEdit> edits_in(const Value& file, GraphKind kind, const StudyGraphs& graphs,
                                const std::map<Date, StudyDay>& days);

}  // namespace reme
