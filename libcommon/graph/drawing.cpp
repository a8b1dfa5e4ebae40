#include "graph/drawing.hpp"

#include <map>
#include <set>

namespace reme {
namespace {

std::string label_of(const GraphNode& node) { return one_line(node.name.empty() ? node.path : node.name); }

// Anchors aside.
std::set<std::pair<std::string_view, std::string_view>> arrows_of(const Graph& graph) {
    std::set<std::pair<std::string_view, std::string_view>> arrows;
    for (const auto& [edge, depth] : graph.edges) arrows.emplace(edge.source, edge.target);
    return arrows;
}

std::string tree_line(const GraphNode& node) {
    return node.path + (node.name.empty() ? "" : fmt::format(" name=\"{}\"", node.name)) +
           (node.exists ? "\n" : " (missing)\n");
}

}  // namespace

std::string dot_string(std::string_view text) {
    return '"' + replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n") + '"';
}

std::string mermaid_string(std::string_view text) {
    std::string escaped;
    for (const char c : text) escaped += contains("\"#<>&`%\\", {&c, 1}) ? fmt::format("#{};", int{c}) : std::string{c};
    return '"' + escaped + '"';
}

std::string draw_tree(const Graph& graph) {
    std::map<std::string_view, std::vector<const GraphNode*>> children;
    for (auto node = graph.nodes.rbegin(); node != graph.nodes.rend(); ++node) children[node->parent].push_back(&*node);
    const auto arrows = arrows_of(graph);

    std::string text;
    for (auto stack = std::exchange(children[""], {}); !stack.empty();) {
        const GraphNode& node = *stack.back();
        stack.pop_back();
        text.append(2 * node.depth, ' ');
        if (node.depth > 0 && node.reached_backwards) text += "<- ";
        if (node.depth > 0 && !node.reached_backwards)
            text += arrows.contains({node.path, node.parent}) ? "<> " : "-> ";
        text += tree_line(node);
        stack.insert(stack.end(), children[node.path].begin(), children[node.path].end());
    }
    return text;
}

std::string draw_outlinks(const Graph& graph) {
    std::map<std::string_view, const GraphNode*> nodes;
    for (const auto& node : graph.nodes) nodes[node.path] = &node;
    const auto arrows = arrows_of(graph);
    std::string text;
    for (const auto& node : graph.nodes) {
        if (node.depth == 0) text += tree_line(node);
        for (auto arrow = arrows.lower_bound({node.path, {}}); arrow != arrows.end() && arrow->first == node.path;
             ++arrow)
            text += "  -> " + tree_line(*nodes[arrow->second]);
    }
    return text;
}

std::string draw_dot(const Graph& graph) {
    std::string text = "digraph memory {\n  rankdir=LR;\n  node [shape=box];\n";
    for (const auto& node : graph.nodes)
        text += fmt::format("  {} [label={}{}];\n", dot_string(node.path), dot_string(label_of(node)),
                            node.exists ? "" : ", style=dashed");
    for (const auto& [source, target] : arrows_of(graph))
        text += fmt::format("  {} -> {};\n", dot_string(source), dot_string(target));
    return text + "}\n";
}

std::string draw_mermaid(const Graph& graph) {
    std::string text = "flowchart LR\n";
    std::map<std::string_view, std::size_t> numbers;
    for (const auto& node : graph.nodes) {
        text += fmt::format("  n{}[{}]\n", numbers.size(), mermaid_string(label_of(node)));
        numbers.emplace(node.path, numbers.size());
    }
    for (const auto& [source, target] : arrows_of(graph))
        text += fmt::format("  n{} --> n{}\n", numbers[source], numbers[target]);
    return text;
}

Value node_records(const Graph& graph) {
    std::map<std::string_view, Strings> outlinks;
    std::map<std::string_view, Strings> inlinks;
    std::map<std::string_view, std::string_view> names;
    for (const auto& node : graph.nodes) names[node.path] = node.name;
    for (const auto& [source, target] : arrows_of(graph)) {
        outlinks[source].emplace_back(target);
        inlinks[target].emplace_back(source);
    }
    const auto named = [&](const std::string& path) { return Value::map({{"path", path}, {"name", names[path]}}); };
    return Value::list_of(graph.nodes, [&](const GraphNode& node) {
        return Value::map({{"path", node.path},
                           {"name", node.name},
                           {"description", node.description},
                           {"depth", node.depth},
                           {"indexed", node.indexed},
                           {"exists", node.exists},
                           {"outlinks", Value::list_of(outlinks[node.path], named)},
                           {"inlinks", Value::list_of(inlinks[node.path], named)}});
    });
}

}  // namespace reme
