#pragma once
#include <string>

#include "base/value.hpp"
#include "graph/traverse.hpp"

namespace reme {

// Each node once, under the one through which it was first reached.
std::string draw_tree(const Graph& graph);

// Each node at depth 0, with the links that leave it.
std::string draw_outlinks(const Graph& graph);

// Text in quotes, as each of the two languages takes it.
std::string dot_string(std::string_view text);
std::string mermaid_string(std::string_view text);

std::string draw_dot(const Graph& graph);
std::string draw_mermaid(const Graph& graph);

// A record for each node, with its edges within the graph.
Value node_records(const Graph& graph);

}  // namespace reme
