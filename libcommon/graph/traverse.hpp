#pragma once
#include <string>
#include <vector>

#include "graph/links.hpp"

namespace reme {

enum class Direction { out, in, both };

// "out" or "forward", "in" or "backward", or "both", in any case.
Direction parse_direction(std::string_view text);

struct GraphNode {
    std::string path;
    std::string name;
    std::string description;
    std::size_t depth = 0;
    bool indexed = false;
    bool exists = false;  // as a file, like a dialog that is not indexed
    std::string parent;   // through which it was first reached
    bool reached_backwards = false;
};

struct GraphEdge {
    Edge edge;
    std::size_t depth = 0;
};

struct Graph {
    std::vector<GraphNode> nodes;  // by depth, then path
    std::vector<GraphEdge> edges;  // by depth, source, target and anchor
};

struct TraverseRequest {
    Strings starts;  // as typed; ".md" may be left out
    std::size_t depth = 1;
    Direction direction = Direction::both;
    std::optional<std::string> goal;  // with one, the graph is a shortest route to it, or empty
};

// Breadth first. Edges keep the direction in which they were written, and links to nothing give nodes too.
Graph traverse(const Workspace& workspace, const Snapshot& snapshot, const TraverseRequest& request);

// Every note at depth 0, and at depth 1 whatever else they link to.
Graph whole_graph(const Workspace& workspace, const Snapshot& snapshot);

}  // namespace reme
