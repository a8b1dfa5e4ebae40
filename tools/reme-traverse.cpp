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
            failures.push_back(fmt::format("there is no note at '{}'", node.path));
    return failures;
}

}  // namespace

int main(int argc, char** argv) {
    TraverseRequest request;
    Draw draw = draw_tree;
    bool no_refresh = false;

    Command command{"reme-traverse", "[PATH]...", "Follow the links of notes, given as operands or on stdin."};
    command.option("-d,--depth", "N", count_into(request.depth, 0), "Follow at most N links in a row (1)");
    command.option(
        "--direction", "out|in|both", [&](const std::string& name) { request.direction = parse_direction(name); },
        "Which links to follow (both)");
    command.option(
        "-f,--format", "tree|paths|json|dot|mermaid", [&](const std::string& name) { draw = format_named(name); },
        "How to print the graph (tree)");
    command.flag("--no-refresh", no_refresh, "Trust the index without looking for changes");

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        request.starts = starts_of(tool);
        const Workspace workspace = tool.workspace(Access::read);
        if (request.starts.empty()) return Exit::nothing_found;
        Graph graph;
        with_index(workspace, no_refresh ? Freshness::as_stored : Freshness::refresh, tool.observer,
                   [&](const Snapshot& snapshot) { graph = traverse(workspace, snapshot, request); });
        const Strings failures = unknown_starts(graph);
        if (failures.size() < graph.nodes.size()) print((tool.arguments.json ? draw_json : draw)(graph));
        if (!failures.empty()) return tool.conclude(failures);
        return graph.edges.empty() && request.depth > 0 ? Exit::nothing_found : Exit::ok;
    });
}
