#include "graph/traverse.hpp"

#include <map>
#include <set>
#include <tuple>
#include "graph/attachments.hpp"

namespace reme {
namespace {

class Traversal {
public:
    Traversal(const Workspace& workspace, const Snapshot& snapshot)
        : workspace_{workspace}, snapshot_{snapshot}, links_{snapshot, workspace.links} {}

    std::string path_for(const std::string& typed) const {
        auto path = workspace_.path_of(typed);
        auto id = links_.resolve(path, {});
        if (!id) id = snapshot_.find(path + ".md");
        return id ? std::string{snapshot_.path(*id)} : path;
    }

    void start_at(const std::string& path) { reach({.path = path}); }

    // The search then ends once it is reached.
    void aim_at(const std::string& path) { goal_ = path; }

    Graph run(std::size_t max_depth, Direction direction) {
        for (std::size_t i = 0; i < graph_.nodes.size() && graph_.nodes[i].depth < max_depth; ++i) {
            if (goal_ && seen_paths_.contains(*goal_)) break;
            const GraphNode node = graph_.nodes[i];
            if (direction != Direction::in && node.indexed)
                for (const auto& edge : links_.edges_from(snapshot_.details(*snapshot_.find(node.path))))
                    follow(node, edge);
            if (direction != Direction::out)
                for (const NoteId source : links_.possible_sources(node.path))
                    for (const auto& edge : edges_by_target(source)[node.path]) follow(node, edge);
        }
        std::sort(graph_.nodes.begin(), graph_.nodes.end(),
                  [](const auto& a, const auto& b) { return std::tie(a.depth, a.path) < std::tie(b.depth, b.path); });
        std::sort(graph_.edges.begin(), graph_.edges.end(),
                  [](const auto& a, const auto& b) { return std::tie(a.depth, a.edge) < std::tie(b.depth, b.edge); });
        return std::move(graph_);
    }

private:
    // A hub is the source of many, and its links are read once.
    std::map<std::string, std::vector<Edge>>& edges_by_target(NoteId source) {
        const auto [place, is_new] = edges_.try_emplace(snapshot_.path(source));
        if (is_new)
            for (auto& edge : links_.edges_from(snapshot_.details(source))) place->second[edge.target].push_back(edge);
        return place->second;
    }

    void follow(const GraphNode& from, Edge edge) {
        if (edge.source == from.path && !seen_paths_.contains(edge.target) && !snapshot_.find(edge.target))
            edge.target = attachments_.resolve({edge.target}, edge.source).value_or(edge.target);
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
        node.exists = node.indexed || workspace_.has_file(node.path);
        graph_.nodes.push_back(std::move(node));
    }

    const Workspace& workspace_;
    const Snapshot& snapshot_;
    Links links_;
    Attachments attachments_{workspace_};
    Graph graph_;
    std::map<std::string_view, std::map<std::string, std::vector<Edge>>> edges_;
    std::set<std::string> seen_paths_;
    std::set<Edge> seen_edges_;
    std::optional<std::string> goal_;
};

// The nodes from a start to the goal, and the edges between each and the next. Empty if the goal was not reached.
Graph route_to(const std::string& goal, const Graph& graph) {
    Graph route;
    for (auto node = graph.nodes.rbegin(); node != graph.nodes.rend(); ++node)
        if (node->path == (route.nodes.empty() ? goal : route.nodes.front().parent))
            route.nodes.insert(route.nodes.begin(), *node);
    for (const auto& found : graph.edges)
        for (const auto& node : route.nodes)
            if (std::minmax(found.edge.source, found.edge.target) == std::minmax(node.path, node.parent))
                route.edges.push_back(found);
    return route;
}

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
    for (const auto& start : request.starts) traversal.start_at(traversal.path_for(start));
    if (!request.goal) return traversal.run(request.depth, request.direction);

    const auto goal = traversal.path_for(*request.goal);
    for (const auto& end : {traversal.path_for(request.starts.front()), goal})
        if (!workspace.has_file(end)) throw Error{"there is no note at '{}'", end};
    traversal.aim_at(goal);
    return route_to(goal, traversal.run(request.depth, request.direction));
}

Graph whole_graph(const Workspace& workspace, const Snapshot& snapshot) {
    Traversal traversal{workspace, snapshot};
    for (const NoteId id : snapshot.all_notes()) traversal.start_at(std::string{snapshot.path(id)});
    return traversal.run(1, Direction::out);
}

}  // namespace reme
