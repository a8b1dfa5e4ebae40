#include "study/graph.hpp"

#include "base/hash.hpp"
#include "base/json.hpp"
#include "study/graph_file.hpp"

namespace reme {
namespace {

constexpr int example_days = 15;
constexpr std::size_t max_examples = 8;

struct Caps {
    std::size_t active;
    std::size_t candidates;
};

constexpr Caps caps_of(GraphKind kind) { return kind == GraphKind::knowledge ? Caps{18, 12} : Caps{14, 10}; }

void keep_recent_examples(Node& node, Date day) {
    std::vector<Node::Example> kept;
    Strings texts;
    for (auto example = node.examples.rbegin(); example != node.examples.rend() && kept.size() < max_examples;
         ++example) {
        add_distinct(texts, example->text, max_examples);
        if (texts.size() > kept.size() && example->day >= day - example_days) kept.push_back(*example);
    }
    node.examples.assign(kept.rbegin(), kept.rend());
}

}  // namespace

StudyGraphs::StudyGraphs(const std::map<Date, StudyDay>& days, const std::vector<GraphEdit>& edits) {
    learn_aliases(edits);
    for (const auto& edit : edits) {
        const Key key{edit.graph, key_of(edit.graph, edit.label)};
        if (edit.kind == GraphEdit::Kind::adopt) adopt(edit);
        if (edit.kind != GraphEdit::Kind::remove) continue;
        nodes_.erase(key);
        covered_.erase(key);
        removed_[key] = edit.day;
    }
    for (const auto& [date, day] : days) take_day(day);
    for (const auto& edit : edits)
        if (const auto node = nodes_.find({edit.graph, key_of(edit.graph, edit.label)});
            edit.kind == GraphEdit::Kind::merge && node != nodes_.end())
            for (const auto& label : {edit.label, edit.into})
                if (label_key(label) != node->first.second)
                    add_distinct(node->second.aliases, label, edits.size() + 50);
    settle();
}

void StudyGraphs::learn_aliases(const std::vector<GraphEdit>& edits) {
    for (const auto& edit : edits) {
        if (edit.kind != GraphEdit::Kind::merge) continue;
        const auto from = key_of(edit.graph, edit.label);
        const auto known = aliases_.find({edit.graph, label_key(edit.into)});
        const auto into = known == aliases_.end() || label_key(known->second) == from ? edit.into : known->second;
        for (auto& [key, label] : aliases_)
            if (key.first == edit.graph && label_key(label) == from) label = into;
        aliases_[{edit.graph, from}] = aliases_[{edit.graph, label_key(into)}] = into;
    }
}

std::string StudyGraphs::key_of(GraphKind kind, std::string_view label) const {
    auto key = label_key(label);
    const auto alias = aliases_.find({kind, key});
    return alias == aliases_.end() ? key : label_key(alias->second);
}

Node& StudyGraphs::node_for(const Key& key, const std::string& label, Date day) {
    const auto alias = aliases_.find(key);
    Node& node = nodes_
                     .try_emplace(key, Node{.kind = key.first,
                                            .label = alias == aliases_.end() ? label : alias->second,
                                            .first_seen = day,
                                            .last_seen = day})
                     .first->second;
    node.first_seen = std::min(node.first_seen, day);
    return node;
}

// A node that is adopted again takes the place of what it was. Of two that were merged, the one seen later leads.
void StudyGraphs::adopt(const GraphEdit& edit) {
    const Key key{edit.graph, key_of(edit.graph, edit.label)};
    Node given = read_node(edit.node, edit.graph, edit.day);
    Node& node = node_for(key, edit.label, given.first_seen);
    const bool is_alias = covered_.contains(key) && label_key(node.stored["label"].text()) != label_key(edit.label);
    given.label = aliases_.contains(key) ? node.label : edit.label;
    for (auto& [end, link] : std::exchange(given.links, {})) {
        const Key target{names_of(end.first).to, key_of(names_of(end.first).to, end.second)};
        given.links[{end.first, target.second}] = std::move(link);
        if (!removed_.contains(target)) node_for(target, end.second, given.last_seen);
    }
    given.right = given.wrong = 0;  // the days have them
    std::string covers = edit.covers;
    if (is_alias) {
        if (given.last_seen < node.last_seen) {
            std::swap(given, node);
            covers = covered_[key].second;
        }
        given.first_seen = std::min(given.first_seen, node.first_seen);
        given.days.merge(node.days);
        given.links.merge(node.links);
        given.examples.insert(given.examples.begin(), node.examples.begin(), node.examples.end());
    }
    node = std::move(given);
    covered_[key] = {node.last_seen, covers};
    removed_.erase(key);
    as_of_ = std::max(as_of_, node.last_seen);
}

// Only a graded answer brings back what somebody deleted.
bool StudyGraphs::is_removed(const Key& key, Date day, bool is_graded) const {
    const auto removed = removed_.find(key);
    return removed != removed_.end() && (day <= removed->second || (!is_graded && !nodes_.contains(key)));
}

// Merged labels of one day count as one item.
std::map<std::string, Item> StudyGraphs::items_of(const StudyDay& day, GraphKind kind) const {
    std::map<std::string, Item> items;
    for (const auto& item : day.items(kind))
        if (const auto [place, is_first] = items.try_emplace(key_of(kind, item.label), item); !is_first)
            combine(place->second, item, kind);
    return items;
}

std::string StudyGraphs::coverage(const StudyDay& day, GraphKind kind, std::string_view label) const {
    auto items = items_of(day, kind);
    const auto item = items.find(key_of(kind, label));
    return item == items.end() ? "" : hash_id({to_json(item_record(item->second, kind, day.date))}).substr(0, 8);
}

void StudyGraphs::take_day(const StudyDay& day) {
    const auto points = items_of(day, GraphKind::knowledge);
    const auto errors = items_of(day, GraphKind::error);
    if (!points.empty() || !errors.empty()) as_of_ = std::max(as_of_, day.date);
    for (const GraphKind kind : graph_kinds) {
        for (const auto& [name, item] : kind == GraphKind::knowledge ? points : errors) {
            const Key key{kind, name};
            if (is_removed(key, day.date, item.right + item.wrong > 0)) continue;
            Node& node = node_for(key, item.label, day.date);
            const auto covered = covered_.find(key);
            const bool is_covered =
                covered != covered_.end() &&
                (day.date < covered->second.first ||
                 (day.date == covered->second.first && coverage(day, kind, item.label) == covered->second.second));
            node.right += item.right;
            node.wrong += item.wrong;
            if (!is_covered) node.observe(item, day.date);
            if (is_covered && node.days.insert(day.date).second && node.inherited > 0) --node.inherited;
            for (const auto& names : all_relations) {
                for (const auto& label : item.linked(names.relation)) {
                    const Key target{names.to, key_of(names.to, label)};
                    if (target == key || is_removed(target, day.date, false)) continue;
                    Node::Link& link = node.links[{names.relation, target.second}];
                    if (link.days.insert(day.date).second && is_covered && link.inherited > 0) --link.inherited;
                    if (Node& other = node_for(target, label, day.date); other.days.empty())
                        other.last_seen = std::max(other.last_seen, day.date);
                }
            }
        }
    }
    for (auto place = nodes_.lower_bound({GraphKind::error, {}}); place != nodes_.end(); ++place) {
        Node& error = place->second;
        if (errors.contains(place->first.second) || error.last_seen >= day.date) continue;
        if (error.stored.has("as_of") && day.date.text() <= error.stored["as_of"].text()) continue;
        for (const auto& [end, link] : error.links)
            if (const auto point = points.find(end.second);
                end.first == Relation::corresponds_to && point != points.end())
                error.fade(point->second);
    }
}

void StudyGraphs::settle() {
    for (auto& [key, node] : nodes_) {
        std::erase_if(node.links, [&, &own = key](const auto& link) {
            const Key target{names_of(link.first.first).to, link.first.second};
            return target == own || !nodes_.contains(target);
        });
        keep_recent_examples(node, as_of_);
        node.status = node.status_on(as_of_);
    }
    for (const GraphKind kind : graph_kinds) {
        for (const auto& [status, cap, lower] :
             {std::tuple{Node::Status::active, caps_of(kind).active, Node::Status::candidate},
              {Node::Status::candidate, caps_of(kind).candidates, Node::Status::archived}}) {
            std::size_t count = 0;
            for (const Node* node : ranked(kind))
                if (node->status == status && ++count > cap) nodes_.at({kind, label_key(node->label)}).status = lower;
        }
    }
}

const Node* StudyGraphs::find(GraphKind kind, std::string_view label) const {
    const auto found = nodes_.find({kind, key_of(kind, label)});
    return found == nodes_.end() ? nullptr : &found->second;
}

std::vector<const Node*> StudyGraphs::ranked(GraphKind kind) const {
    std::vector<const Node*> nodes;
    for (const auto& [key, node] : nodes_)
        if (key.first == kind) nodes.push_back(&node);
    const auto order = [&](const Node* node) {
        return std::tuple{node->status, -node->rank(as_of_), -node->last_seen.days};
    };
    std::stable_sort(nodes.begin(), nodes.end(), [&](const Node* a, const Node* b) { return order(a) < order(b); });
    return nodes;
}

std::vector<const Node*> StudyGraphs::linked(const Node& node, Relation relation) const {
    std::vector<const Node*> others;
    for (const auto& [end, link] : node.links)
        if (end.first == relation) others.push_back(&end_of(end));
    return others;
}

}  // namespace reme
