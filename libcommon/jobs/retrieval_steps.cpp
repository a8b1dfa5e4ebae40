#include "base/path.hpp"
#include "graph/traverse.hpp"
#include "jobs/step.hpp"
#include "model/embeddings.hpp"
#include "notes/read.hpp"
#include "search/presentation.hpp"

namespace reme {
namespace {

Value result_record(const Hit& hit) {
    return Value::map({{"text", hit.text},
                       {"metadata", Value::map()},
                       {"path", hit.path},
                       {"start_line", hit.lines.first},
                       {"end_line", hit.lines.last},
                       {"scores", Value::map({{"keyword", hit.keyword}, {"score", hit.score}})}});
}

Value neighbour_record(const Neighbour& link) {
    return Value::map({{"path", link.path}, {"meta", Value::map({{"name", link.name}})}});
}

Value node_record(const GraphNode& node) {
    return Value::map({{"id", node.path},
                       {"path", node.path},
                       {"name", node.name},
                       {"description", node.description},
                       {"depth", node.depth},
                       {"indexed", node.indexed}});
}

Value edge_record(const GraphEdge& found) {
    const Edge& edge = found.edge;
    return Value::map({{"source", edge.source},
                       {"target", edge.target},
                       {"target_anchor", edge.anchor.empty() ? Value{} : Value{edge.anchor}},
                       {"depth", found.depth}});
}

}  // namespace

void search_step(const JobContext& context, const Value& arguments, Response& response) {
    SearchRequest request{.query = arguments["query"].text(),
                          .min_score = arguments["min_score"].number().value_or(0),
                          .filter = {date_argument(arguments, "start_date"), date_argument(arguments, "end_date"),
                                     arguments["tags"].texts()}};
    const Value fallback = Value::map({{"limit", variable("REME_SEARCH_LIMIT").value_or("")}});
    request.limit =
        count_argument(arguments, "limit").value_or(count_argument(fallback, "limit").value_or(request.limit));
    request.today = context.clock.today();
    if (const auto settings = read_embedding_settings(context.config)) request.embedder = embedder_for(*settings);
    const SearchResult result = search(context.open_workspace(Access::read), request, context.observer);
    const auto& hits = result.hits;

    Value links = Value::map();
    for (const auto& hit : hits)
        links.set(hit.path, Value::map({{"inlinks", Value::list_of(hit.inlinks, neighbour_record)},
                                        {"outlinks", Value::list_of(hit.outlinks, neighbour_record)}}));
    response.answer = trim(format_hits(result), "\n");
    response.metadata.merge(Value::map({{"results", Value::list_of(hits, result_record)},
                                        {"link_expansion", links},
                                        {"counts", Value::map({{"returned", hits.size()}})}}));
}

void read_step(const JobContext& context, const Value& arguments, Response& response) {
    response.answer = read_note(context.open_workspace(Access::read), arguments["path"].text(),
                                count_argument(arguments, "start_line"), count_argument(arguments, "end_line"))
                          .text;
}

void traverse_step(const JobContext& context, const Value& arguments, Response& response) {
    const TraverseRequest request{arguments["path"].texts(), count_argument(arguments, "depth").value_or(0),
                                  parse_direction(arguments["direction"].text())};
    const Workspace workspace = context.open_workspace(Access::read);
    Graph graph;
    with_index(workspace, Freshness::refresh, context.observer,
               [&](Index& index) { graph = traverse(workspace, index.snapshot(), request); });
    Strings seeds;
    for (const auto& node : graph.nodes)
        if (node.depth == 0) seeds.push_back(node.path);
    const Direction direction = request.direction;
    response.answer = Value::map({{"version", 1},
                                  {"seeds", seeds},
                                  {"depth", request.depth},
                                  {"direction", direction == Direction::out  ? "forward"
                                                : direction == Direction::in ? "backward"
                                                                             : "both"},
                                  {"nodes", Value::list_of(graph.nodes, node_record)},
                                  {"edges", Value::list_of(graph.edges, edge_record)}});
}

}  // namespace reme
