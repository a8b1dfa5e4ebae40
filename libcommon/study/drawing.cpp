#include "study/drawing.hpp"

#include "base/unicode.hpp"
#include "graph/drawing.hpp"

namespace reme {
namespace {

struct Sketch {
    struct Arrow {
        std::size_t from;
        std::size_t to;
        std::string_view label;
    };

    std::vector<std::pair<std::string, double>> boxes;  // with a size for the graph's own nodes
    std::vector<Arrow> arrows;
};

Sketch sketch_of(const std::vector<const Node*>& nodes, const StudyGraphs& graphs) {
    Sketch sketch;
    std::map<const Node*, std::size_t> places;
    const auto place_of = [&](const Node* node) {
        const auto [place, is_new] = places.try_emplace(node, sketch.boxes.size());
        if (is_new)
            sketch.boxes.emplace_back(node->label, node->kind == nodes.front()->kind ? node->display_size() : 0);
        return place->second;
    };
    for (const Node* node : nodes) place_of(node);
    for (const Node* node : nodes) {
        for (const auto& [end, link] : node->links)
            if (const Node& other = graphs.end_of(end); other.kind != node->kind || places.contains(&other))
                sketch.arrows.push_back({place_of(node), place_of(&other), names_of(end.first).edge});
        if (node->corrections.empty()) continue;
        sketch.arrows.push_back({place_of(node), sketch.boxes.size(), "correction"});
        sketch.boxes.emplace_back(shorten(node->corrections.back(), 60), 0);
    }
    return sketch;
}

std::string draw_table(const std::vector<const Node*>& nodes, const StudyGraphs& graphs) {
    const bool of_errors = nodes.front()->kind == GraphKind::error;
    auto text = fmt::format("{:9}  {:>13}  {:>4}  {:10}  {}\n", "status", of_errors ? "severity" : "risk  mastery",
                            "days", "last seen", "label");
    for (const Node* node : nodes) {
        Strings links;
        for (const auto& [end, link] : node->links)
            links.push_back(fmt::format("{}: {}", names_of(end.first).edge, graphs.end_of(end).label));
        const auto scores = !node->scores ? "-"
                            : of_errors   ? fmt::format("{:.2f}", node->scores->risk)
                                          : fmt::format("{:.2f}  {:7.2f}", node->scores->risk, node->scores->mastery);
        text += fmt::format("{:9}  {:>13}  {:4}  {}  {}{}\n", node->status_name(), scores, node->occurrences(),
                            node->last_seen.text(), node->label, links.empty() ? "" : " (" + join(links, "; ") + ")");
    }
    return text;
}

}  // namespace

std::string draw_study_graph(const StudyGraphs& graphs, GraphKind kind, std::string_view format, bool with_archive) {
    auto nodes = graphs.ranked(kind);
    std::erase_if(nodes, [&](const Node* node) { return node->status == Node::Status::archived && !with_archive; });
    if (nodes.empty()) return {};
    if (format == "table") return draw_table(nodes, graphs);
    const Sketch sketch = sketch_of(nodes, graphs);
    const bool is_dot = format == "dot";
    std::string text = is_dot ? fmt::format("digraph {} {{\n  rankdir=LR;\n", graph_name(kind)) : "flowchart LR\n";
    for (std::size_t i = 0; i < sketch.boxes.size(); ++i) {
        const auto& [label, size] = sketch.boxes[i];
        if (is_dot)
            text += fmt::format("  n{} [label={}, {}];\n", i, dot_string(label),
                                size > 0 ? fmt::format("fontsize={:.0f}", size / 5) : "shape=box, style=dashed");
        else
            text += fmt::format("  n{}{}{}{}\n", i, size > 0 ? '(' : '[', mermaid_string(label), size > 0 ? ')' : ']');
    }
    for (const auto& [from, to, label] : sketch.arrows)
        text += is_dot ? fmt::format("  n{} -> n{} [label=\"{}\"];\n", from, to, label)
                       : fmt::format("  n{} -->|{}| n{}\n", from, label, to);
    return text + (is_dot ? "}\n" : "");
}

}  // namespace reme
