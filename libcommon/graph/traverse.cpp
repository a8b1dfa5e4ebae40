#include "graph/traverse.hpp"

#include <set>
#include <tuple>

#include "base/files.hpp"

namespace reme {
namespace {

class Traversal {
public:
    Traversal(const Workspace& workspace, const Snapshot& snapshot)
        : workspace_{workspace}, snapshot_{snapshot}, links_{snapshot, workspace.links} {}

    void start_at(const std::string& typed) {
        const auto path = workspace_.path_of(typed);
        auto id = links_.resolve(path, {});
        if (!id) id = snapshot_.find(path + ".md");
        reach({.path = id ? std::string{snapshot_.path(*id)} : path});
    }

    Graph run(std::size_t max_depth, Direction direction) {
        for (std::size_t i = 0; i < graph_.nodes.size() && graph_.nodes[i].depth < max_depth; ++i) {
            const GraphNode node = graph_.nodes[i];
            if (direction != Direction::in && node.indexed)
                for (const auto& edge : links_.edges_from(snapshot_.details(*snapshot_.find(node.path))))
                    follow(node, edge);
            if (direction != Direction::out)
                for (const auto& edge : links_.edges_to(node.path)) follow(node, edge);
        }
        std::sort(graph_.nodes.begin(), graph_.nodes.end(),
                  [](const auto& a, const auto& b) { return std::tie(a.depth, a.path) < std::tie(b.depth, b.path); });
        std::sort(graph_.edges.begin(), graph_.edges.end(),
                  [](const auto& a, const auto& b) { return std::tie(a.depth, a.edge) < std::tie(b.depth, b.edge); });
        return std::move(graph_);
    }

private:
    void follow(const GraphNode& from, const Edge& edge) {
        if (seen_edges_.insert(edge).second) graph_.edges.push_back({edge, from.depth + 1});
        const bool backwards = edge.source != from.path;
        reach({.path = backwards ? edge.source : edge.target,
               .depth = from.depth + 1,
               .parent = from.path,
               .reached_backwards = backwards});
    }

    void reach(GraphNode node) {
        if (!seen_paths_.insert(node.path).second) return;
        if (const auto id = snapshot_.find(node.path)) {
            auto details = snapshot_.details(*id);
            node.name = std::move(details.name);
            node.description = std::move(details.description);
            node.indexed = true;
        }
        node.exists = node.indexed || is_file_inside(node.path);
        graph_.nodes.push_back(std::move(node));
    }

    bool is_file_inside(const std::string& path) const {
        try {
            const auto file = workspace_.file(path);
            return exists(file) && !is_folder(file);
        } catch (const Error&) {
            return false;
        }
    }

    const Workspace& workspace_;
    const Snapshot& snapshot_;
    Links links_;
    Graph graph_;
    std::set<std::string> seen_paths_;
    std::set<Edge> seen_edges_;
};

}  // namespace

Direction parse_direction(std::string_view text) {
    const auto word = ascii_lower(text);
    if (word == "out" || word == "forward") return Direction::out;
    if (word == "in" || word == "backward") return Direction::in;
    if (word == "both") return Direction::both;
    throw Error{"'{}' is not a direction; use out, in or both", text};
}

Graph traverse(const Workspace& workspace, const Snapshot& snapshot, const TraverseRequest& request) {
    if (request.starts.empty()) throw Error{"give the path of a note to start from"};
    Traversal traversal{workspace, snapshot};
    for (const auto& start : request.starts) traversal.start_at(start);
    return traversal.run(request.depth, request.direction);
}

}  // namespace reme
