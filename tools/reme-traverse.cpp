#include "base/json.hpp"
#include "cli/tool.hpp"
#include "graph/drawing.hpp"
#include "index/refresh.hpp"

using namespace reme;

namespace {

using Draw = std::string (*)(const Graph&);

std::string draw_paths(const Graph& graph) {
    std::string text;
    for (const auto& node : graph.nodes)
        if (node.exists) text.append(node.path).push_back('\n');
    return text;
}

std::string draw_json(const Graph& graph) { return to_json_lines(node_records(graph)); }

Draw format_named(const std::string& name) {
    for (const auto& [known, draw] : {std::pair<std::string_view, Draw>{"tree", draw_tree},
                                      {"paths", draw_paths},
                                      {"json", draw_json},
                                      {"dot", draw_dot},
                                      {"mermaid", draw_mermaid}})
        if (name == known) return draw;
    throw Error{"'{}' is not a format; use tree, paths, json, dot or mermaid", name};
}

Strings starts_of(const Tool& tool) {
    if (!tool.arguments.operands.empty() && tool.arguments.operands != Strings{"-"}) return tool.arguments.operands;
    const auto text = tool.operand_text("the path of a note to start from");
    Strings starts;
    for (const auto path : split(text, text.find('\0') == std::string::npos ? '\n' : '\0'))
        if (!trim(path).empty()) starts.emplace_back(path);
    return starts;
}

// A start that is no file is still worth asking about if something links to it.
Strings unknown_starts(const Graph& graph) {
    Strings failures;
    for (const auto& node : graph.nodes)
        if (node.depth == 0 && !node.exists &&
            std::none_of(graph.edges.begin(), graph.edges.end(),
                         [&](const auto& to) { return to.edge.target == node.path; }))
            failures.push_back(no_note_at(node.path));
    return failures;
}

}  // namespace

int main(int argc, char** argv) {
    TraverseRequest request;
    Draw draw = draw_tree;
    std::optional<std::size_t> depth;
    bool all = false;
    bool no_refresh = false;

    Command command{"reme-traverse", "[PATH]...", "Follow the links of notes, given as operands or on stdin."};
    command.option("-d,--depth", "N", count_into(depth, 0),
                   "Follow at most N links in a row (1; with --to, any number)");
    command.option("--to", "PATH", text_into(request.goal), "Print a shortest way to this note");
    command.flag("--all", all, "Print the whole graph");
    command.option(
        "--direction", "out|in|both", [&](const std::string& name) { request.direction = parse_direction(name); },
        "Which links to follow (both)");
    command.option(
        "-f,--format", "tree|paths|json|dot|mermaid", [&](const std::string& name) { draw = format_named(name); },
        "How to print the graph (tree)");
    command.flag("--no-refresh", no_refresh, "Trust the index without looking for changes");

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        if (all && (request.goal || !tool.arguments.operands.empty())) throw Error{"--all takes no path"};
        if (all && draw == draw_tree) draw = draw_outlinks;
        if (!all) request.starts = starts_of(tool);
        request.depth = depth.value_or(request.goal ? ~std::size_t{0} : request.depth);
        const Workspace workspace = tool.workspace(Access::read);
        if (request.starts.empty() && !all) return Exit::nothing_found;
        Graph graph;
        with_index(workspace, no_refresh ? Freshness::as_stored : Freshness::refresh, tool.observer, [&](Index& index) {
            graph = all ? whole_graph(workspace, index.snapshot()) : traverse(workspace, index.snapshot(), request);
        });
        const Strings failures = unknown_starts(graph);
        if (failures.size() < graph.nodes.size()) print((tool.arguments.json ? draw_json : draw)(graph));
        if (!failures.empty()) return tool.conclude(failures);
        const bool found = all || request.goal || request.depth == 0 ? !graph.nodes.empty() : !graph.edges.empty();
        return found ? Exit::ok : Exit::nothing_found;
    });
}
