#include <set>

#include "base/json.hpp"
#include "base/path.hpp"
#include "changes/unit.hpp"
#include "graph/tags.hpp"
#include "graph/traverse.hpp"
#include "index/refresh.hpp"
#include "jobs/step.hpp"

namespace reme {
namespace {

Value node_record(const GraphNode& node) {
    return Value::map({{"id", node.path},
                       {"path", node.path},
                       {"name", node.name},
                       {"description", node.description},
                       {"indexed", node.indexed}});
}

Value edge_record(const Edge& edge) {
    return Value::map({{"source", edge.source}, {"target", edge.target}, {"target_anchor", text_or_null(edge.anchor)}});
}

Value with(Value record, std::string_view key, Value value) {
    record.set(key, std::move(value));
    return record;
}

void traverse_step(const Step& step) {
    const TraverseRequest request{step.data["path"].texts(),
                                  step.data.has("depth") ? step.count("depth").value_or(0) : 1,
                                  parse_direction(step.text("direction").empty() ? "both" : step.text("direction"))};
    if (request.starts.empty()) throw Error{"`path` is required"};
    const Workspace workspace = step.workspace();
    Graph graph;
    with_index(workspace, Freshness::refresh, step.context.observer,
               [&](Index& index) { graph = traverse(workspace, index.snapshot(), request); });
    if (const std::size_t limit = step.count("limit").value_or(graph.nodes.size()); graph.nodes.size() > limit) {
        step.response.metadata.merge(Value::map({{"truncated", true}, {"total_nodes", graph.nodes.size()}}));
        step.response.remark = fmt::format("These are the nearest {} of {} nodes.", limit, graph.nodes.size());
        graph.nodes.resize(limit);
        std::set<std::string> kept;
        for (const auto& node : graph.nodes) kept.insert(node.path);
        std::erase_if(graph.edges, [&](const GraphEdge& found) {
            return !kept.contains(found.edge.source) || !kept.contains(found.edge.target);
        });
    }
    Strings seeds;
    for (const auto& node : graph.nodes)
        if (node.depth == 0) seeds.push_back(node.path);
    const Direction direction = request.direction;
    step.reply(Value::map(
        {{"version", 1},
         {"seeds", seeds},
         {"depth", request.depth},
         {"direction", direction == Direction::out  ? "forward"
                       : direction == Direction::in ? "backward"
                                                    : "both"},
         {"nodes", Value::list_of(graph.nodes,
                                  [](const GraphNode& node) { return with(node_record(node), "depth", node.depth); })},
         {"edges", Value::list_of(graph.edges, [](const GraphEdge& found) {
              return with(edge_record(found.edge), "depth", found.depth);
          })}}));
}

// The notes in the buckets, under a root for each, and the daily notes that they link to. With `all`, every other
// note but the days' indexes.
void graph_snapshot_step(const Step& step) {
    const Workspace workspace = step.workspace();
    std::map<std::string, GraphNode> notes;
    std::set<Edge> edges;
    with_index(workspace, Freshness::refresh, step.context.observer, [&](Index& index) {
        notes.clear();
        edges.clear();
        const Snapshot& snapshot = index.snapshot();
        const Links links{snapshot, workspace.links};
        const auto is_extra = [&](std::string_view path) {
            return step.flag("all") && !(workspace.day_of(path) && parent_of(path) == workspace.folders.daily);
        };
        const auto add = [&](NoteId id) {
            NoteDetails note = snapshot.details(id);
            notes[note.path] = {note.path, note.name, note.description, 0, true};
            return note;
        };
        for (const NoteId id : snapshot.all_notes()) {
            const auto bucket = bucket_of(workspace, snapshot.path(id));
            if (!bucket && !is_extra(snapshot.path(id))) continue;
            const NoteDetails note = add(id);
            if (bucket)
                edges.insert({fmt::format("virtual:{}", bucket_names[static_cast<std::size_t>(*bucket)]), note.path});
            for (const auto& edge : links.edges_from(note)) {
                const auto target = snapshot.find(edge.target);
                if (!target || !(bucket_of(workspace, edge.target) || is_under(edge.target, workspace.folders.daily) ||
                                 is_extra(edge.target)))
                    continue;
                if (!notes.contains(edge.target)) add(*target);
                edges.insert(edge);
            }
        }
    });
    Value nodes = Value::list();
    for (const Bucket bucket : {Bucket::wiki, Bucket::personal, Bucket::procedure}) {
        const std::string name{bucket_names[static_cast<std::size_t>(bucket)]};
        nodes.push(with(with(node_record({bucket_folder(workspace, bucket), name}), "id", "virtual:" + name), "virtual",
                        true));
    }
    for (const auto& [path, note] : notes) nodes.push(with(node_record(note), "virtual", false));
    step.reply(Value::map({{"version", 1}, {"nodes", nodes}, {"edges", Value::list_of(edges, edge_record)}}));
}

void list_tags_step(const Step& step) {
    std::vector<TagCount> tags;
    with_index(step.workspace(), Freshness::refresh, step.context.observer,
               [&](Index& index) { tags = count_tags(index.snapshot()); });
    for (auto& counted_tag : tags) counted_tag.tag = tag_key(counted_tag.tag);
    const bool by_count = step.text("order_by") == "file_count";
    const bool descending = step.text("order").empty() ? by_count : step.text("order") == "desc";
    std::sort(tags.begin(), tags.end(), [&](const TagCount& a, const TagCount& b) {
        if (!by_count) return descending ? a.tag > b.tag : a.tag < b.tag;
        return a.notes == b.notes ? a.tag < b.tag : (a.notes > b.notes) == descending;
    });
    const std::size_t size = step.count("page_size").value_or(100);
    const std::size_t page = step.count("page").value_or(1);
    const std::size_t pages = (tags.size() + size - 1) / size;
    const std::size_t first = page > pages ? 0 : (page - 1) * size + 1;
    const std::size_t last = page > pages ? 0 : std::min(page * size, tags.size());
    Value items = Value::list();
    for (std::size_t place = first; place > 0 && place <= last; ++place)
        items.push(Value::list({tags[place - 1].tag, tags[place - 1].notes}));
    step.reply(Value::map({{"total_tags", tags.size()},
                           {"total_pages", pages},
                           {"page", page},
                           {"range", Value::list({first, last})},
                           {"items", items}}));
}

}  // namespace

StepKinds graph_steps() {
    return {{"traverse_step", traverse_step},
            {"graph_snapshot_step", graph_snapshot_step},
            {"list_tags_step", list_tags_step}};
}

}  // namespace reme
