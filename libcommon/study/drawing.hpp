#pragma once
#include "study/graph.hpp"

namespace reme {

// As a table, dot or mermaid; the archive only if asked. An error's knowledge points and corrections are drawn too.
std::string draw_study_graph(const StudyGraphs& graphs, GraphKind kind, std::string_view format, bool with_archive);

}  // namespace reme
