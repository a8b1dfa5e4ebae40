#include "study/graph_file.hpp"

#include "base/hash.hpp"
#include "base/json.hpp"

namespace reme {
namespace {

constexpr std::size_t focus_nodes = 8;

// Numbers are compared by value, since another program may spell 1 as 1.0.
void add_spelling(const Value& value, std::string& text) {
    const bool is_number = value.kind() == Value::Kind::number;
    text += is_number ? fmt::format("{:.4f}", value.number().value_or(0)) : value.text();
    Strings keys = value.keys();
    std::sort(keys.begin(), keys.end());
    for (const auto& key : keys) add_spelling(value[key], text += key);
    if (!value.is_list()) return;
    for (const auto& item : value.items()) add_spelling(item, text += ',');
}

std::string checksum_of(const Value& node) {
    std::string text;
    add_spelling(node.without("status").without("id").without("display_size"), text);
    return hash_id({text}).substr(0, 8);
}

Value edge_records(const Node& node, const StudyGraphs& graphs) {
    Value edges = Value::list();
    for (const auto& [end, link] : node.links) {
        const Node& other = graphs.end_of(end);
        if (other.status == Node::Status::archived) continue;
        const std::size_t count = link.days.size() + link.inherited;
        const bool is_active =
            node.status == Node::Status::active && (other.status == Node::Status::active || other.kind != node.kind);
        edges.push(Value::map({{"source", node.id()},
                               {"target", other.id()},
                               {"relation", names_of(end.first).edge},
                               {"occurrences", count},
                               {"strength", rounded_to(std::min(1.0, 0.3 + 0.18 * static_cast<double>(count)), 2)},
                               {"updated_at", link.days.rbegin()->text()},
                               {"status", is_active ? "active" : "candidate"}}));
    }
    return edges;
}

bool has_all(const Node& node, const Value& edges, const StudyGraphs& graphs) {
    return std::all_of(edges.items().begin(), edges.items().end(), [&](const Value& edge) {
        const auto* names = std::find_if(std::begin(all_relations), std::end(all_relations),
                                         [&](const RelationNames& one) { return one.edge == edge["relation"].text(); });
        return names == std::end(all_relations) ||
               has(graphs.linked(node, names->relation), graphs.find(names->to, edge["label"].text()));
    });
}

std::optional<Date> day_in(const Value& value) { return Date::parse(value.text().substr(0, 10)); }

std::size_t beyond(const Value& count, std::size_t known) {
    return static_cast<std::size_t>(
        std::max<std::int64_t>(count.integer().value_or(0) - static_cast<std::int64_t>(known), 0));
}

}  // namespace

Value read_graph_file(const Workspace& workspace, GraphKind kind) {
    const auto path = graph_path(kind);
    const auto text = workspace.read_text(path);
    if (!text) return {};
    try {
        Value file = parse_json(*text, path);
        if (!file["nodes"].is_list()) throw Error{"{}: has no list of nodes", path};
        for (const char* key : {"nodes", "archived_nodes"})
            for (const auto& node : file[key].items())
                if (one_line(node["label"].text()).empty()) throw Error{"{}: one of its {} has no label", path, key};
        return file;
    } catch (const Error& error) {
        throw Error{"{}; it is left as it is: mend it, or move it away and run reme-study rebuild", error.what()};
    }
}

Value node_record(const Node& node, const StudyGraphs& graphs) {
    const bool is_error = node.kind == GraphKind::error;
    Value examples = Value::list();
    for (auto example = node.examples.rbegin(); example != node.examples.rend(); ++example)
        examples.push(Value::map({{"text", example->text}, {"timestamp", example->day.text()}}));
    Value record = Value::map({{"id", node.id()},
                               {"label", node.label},
                               {"type", is_error ? "error_pattern" : "knowledge_point"},
                               {"status", node.status_name()},
                               {"first_seen", node.first_seen.text()},
                               {"last_seen", node.last_seen.text()},
                               {"time_points", Value::list_of(node.days, [](Date day) { return day.text(); })},
                               {"notes", join(node.notes, "；")},
                               {"examples", examples},
                               {is_error ? "error_count" : "occurrences", node.occurrences()},
                               {is_error ? "severity" : "risk", rounded_to(node.judged().risk, 4)}});
    if (is_error)
        record.merge(
            Value::map({{"repeated", node.repeated},
                        {"classic_example", node.classic_example},
                        {"related_knowledge_points", Value::list_of(graphs.linked(node, Relation::corresponds_to),
                                                                    [](const Node* point) { return point->label; })},
                        {"correction_suggestions", node.corrections}}));
    else
        record.merge(Value::map({{"mastery", rounded_to(node.judged().mastery, 4)},
                                 {"importance", rounded_to(node.judged().importance, 4)},
                                 {"tested", node.scores.has_value()},
                                 {"right", node.right}}));
    record.merge(Value::map({{"wrong", node.wrong},
                             {"mastered", node.is_mastered()},
                             {"display_size", node.display_size()},
                             {"aliases", node.aliases}}));
    if (node.retention)
        record.set("retention", Value::map({{"reviewed", node.retention->reviewed.text()},
                                            {"stability", rounded_to(node.retention->stability, 4)},
                                            {"difficulty", rounded_to(node.retention->difficulty, 4)}}));
    for (const auto& key : node.stored.keys())
        if (!record.has(key) && key != "edges" && key != "as_of") record.set(key, node.stored[key]);
    return record;
}

Value graph_record(const StudyGraphs& graphs, GraphKind kind, const std::string& updated_at) {
    Value nodes = Value::list();
    Value archived = Value::list();
    Value edges = Value::list();
    Value checksums = Value::map();
    Strings focus;
    std::size_t active = 0;
    for (const Node* node : graphs.ranked(kind)) {
        const Value record = node_record(*node, graphs);
        checksums.append(node->label, checksum_of(record));
        (node->status == Node::Status::archived ? archived : nodes).push(record);
        if (node->status == Node::Status::archived) continue;
        active += node->status == Node::Status::active ? 1 : 0;
        if (focus.size() < focus_nodes) focus.push_back(node->id());
        const Value own = edge_records(*node, graphs);
        for (const auto& edge : own.items()) edges.push(edge);
    }
    return Value::map({{"graph", graph_name(kind)},
                       {"updated_at", updated_at},
                       {"nodes", nodes},
                       {"edges", edges},
                       {"archived_nodes", archived},
                       {"focus_node_ids", focus},
                       {"stats", Value::map({{"active", active},
                                             {"candidate", nodes.items().size() - active},
                                             {"archived", archived.items().size()}})},
                       {"checksums", checksums},
                       {"edges_checksum", checksum_of(Value::map({{"edges", edges}}))}});
}

Node read_node(const Value& record, GraphKind kind, Date day) {
    const Item item = read_item(record, kind, true).value_or(Item{});
    Node node{.kind = kind,
              .label = item.label,
              .aliases = record["aliases"].texts(),
              .right = item.right,
              .wrong = item.wrong,
              .repeated = item.repeated,
              .classic_example = item.classic_example,
              .corrections = item.corrections,
              .stored = record};
    node.last_seen = day_in(record["last_seen"]).value_or(day);
    node.first_seen = day_in(record["first_seen"]).value_or(node.last_seen);
    for (const auto& point : record["time_points"].items()) node.days.insert(day_in(point).value_or(node.last_seen));
    node.inherited = beyond(record[kind == GraphKind::error ? "error_count" : "occurrences"], node.days.size());
    const Scores untested = node.judged();
    if (item.scores && (record["tested"].boolean().value_or(true) || item.scores->mastery != untested.mastery ||
                        item.scores->risk != untested.risk))
        node.scores = item.scores;
    if (!item.notes.empty()) node.notes = {item.notes};
    for (const auto& example : record["examples"].items())
        node.examples.insert(node.examples.begin(), {example.is_map() ? example["text"].text() : example.text(),
                                                     day_in(example["timestamp"]).value_or(node.last_seen)});
    const Value& retention = record["retention"];
    if (retention["stability"].number() > 0)
        node.retention = {day_in(retention["reviewed"]).value_or(node.last_seen), *retention["stability"].number(),
                          std::clamp(retention["difficulty"].number().value_or(5), 1.0, 10.0)};
    else if (node.scores && kind == GraphKind::knowledge)
        node.retention = after_review({}, node.last_seen, grade_of(node.scores->mastery));
    for (const auto& names : all_relations) {
        for (const auto& label : item.linked(names.relation)) node.links[{names.relation, label}] = {{node.last_seen}};
        for (const auto& edge : record["edges"].items())
            if (edge["relation"].text() == names.edge)
                node.links[{names.relation, edge["label"].text()}] = {
                    {day_in(edge["updated_at"]).value_or(node.last_seen)}, beyond(edge["occurrences"], 1)};
    }
    return node;
}

std::vector<GraphEdit> edits_in(const Value& file, GraphKind kind, const StudyGraphs& graphs,
                                const std::map<Date, StudyDay>& days) {
    std::vector<Value> nodes = file["nodes"].items();
    nodes.insert(nodes.end(), file["archived_nodes"].items().begin(), file["archived_nodes"].items().end());
    std::map<std::string, std::string> labels;  // by id
    std::set<std::string> present;
    for (const auto& node : nodes)
        present.insert(label_key(labels[node["id"].text()] = one_line(node["label"].text())));

    const bool has_new_edges = file["edges_checksum"].text() != checksum_of(Value::map({{"edges", file["edges"]}}));
    std::vector<GraphEdit> edits;
    for (const auto& label : file["checksums"].keys())
        if (!present.contains(label_key(label)) && graphs.find(kind, label) != nullptr)
            edits.push_back({GraphEdit::Kind::remove, kind, graphs.as_of(), label});
    for (auto& node : nodes) {
        const auto label = one_line(node["label"].text());
        const Node* known = graphs.find(kind, label);
        const auto checksum = checksum_of(node);
        bool is_ours = checksum == file["checksums"][label].text() ||
                       (known != nullptr && checksum == checksum_of(node_record(*known, graphs)));
        Value edges = Value::list();
        for (const auto& edge : file["edges"].items())
            if (edge["source"].text() == node["id"].text() && labels.contains(edge["target"].text()))
                edges.push(Value::map({{"relation", edge["relation"]},
                                       {"label", labels[edge["target"].text()]},
                                       {"occurrences", edge["occurrences"]},
                                       {"updated_at", edge["updated_at"]}}));
        is_ours = is_ours && (!has_new_edges || known == nullptr || has_all(*known, edges, graphs));
        if (is_ours) continue;
        const Date last = day_in(node["last_seen"]).value_or(graphs.as_of());
        node.set("edges", edges);
        node.set("as_of", std::max(last, graphs.as_of()).text());
        edits.push_back({GraphEdit::Kind::adopt,
                         kind,
                         last,
                         label,
                         {},
                         node,
                         days.contains(last) ? graphs.coverage(days.at(last), kind, label) : ""});
    }
    return edits;
}

}  // namespace reme
