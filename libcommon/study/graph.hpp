#pragma once
#include "study/day.hpp"
#include "study/edits.hpp"
#include "study/node.hpp"

namespace reme {

// Both graphs. They follow from the days and the edits alone, in whatever order those were recorded.
class StudyGraphs {
public:
    StudyGraphs(const std::map<Date, StudyDay>& days, const std::vector<GraphEdit>& edits);

    // The last day of study, from which ages are counted.
    Date as_of() const { return as_of_; }

    // By its label in any spelling, or an alias. Null if there is none.
    const Node* find(GraphKind kind, std::string_view label) const;

    // Active nodes, then candidates, then the archive, each the most pressing first.
    std::vector<const Node*> ranked(GraphKind kind) const;

    // Those that a node leads to.
    std::vector<const Node*> linked(const Node& node, Relation relation) const;

    const Node& end_of(const std::pair<Relation, std::string>& link) const {
        return nodes_.at({names_of(link.first).to, link.second});
    }

    // For GraphEdit::covers.
    std::string coverage(const StudyDay& day, GraphKind kind, std::string_view label) const;

private:
    using Key = std::pair<GraphKind, std::string>;

    std::string key_of(GraphKind kind, std::string_view label) const;
    std::map<std::string, Item> items_of(const StudyDay& day, GraphKind kind) const;
    void learn_aliases(const std::vector<GraphEdit>& edits);
    void adopt(const GraphEdit& edit);
    void take_day(const StudyDay& day);
    bool is_removed(const Key& key, Date day, bool is_graded) const;
    Node& node_for(const Key& key, const std::string& label, Date day);
    void settle();

    std::map<Key, Node> nodes_;
    std::map<Key, std::string> aliases_;  // to the label that survives
    std::map<Key, Date> removed_;
    std::map<Key, std::pair<Date, std::string>> covered_;  // up to where an adopted node has taken the days in
    Date as_of_;
};

}  // namespace reme
