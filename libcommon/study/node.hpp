#pragma once
#include <map>
#include <set>

#include "study/item.hpp"
#include "study/schedule.hpp"

namespace reme {

// A knowledge point or an error pattern, over all days.
struct Node {
    enum class Status : std::uint8_t { active, candidate, archived };
    struct Example {
        std::string text;
        Date day;
    };
    struct Link {
        std::set<Date> days;
        std::size_t inherited = 0;  // further days, which only a graph file knew of
    };

    GraphKind kind = GraphKind::knowledge;
    std::string label;
    Strings aliases;
    Status status = Status::candidate;
    Date first_seen;
    Date last_seen;
    std::set<Date> days;  // none if others only name it
    std::size_t inherited = 0;
    std::optional<Scores> scores;
    std::optional<Retention> retention;
    std::size_t right = 0;
    std::size_t wrong = 0;
    bool repeated = false;
    Strings notes;
    std::string classic_example;
    std::vector<Example> examples;  // newest last
    Strings corrections;
    std::map<std::pair<Relation, std::string>, Link> links;  // by the key of the other end
    Value stored;                                            // for the fields that are not ours

    std::string id() const;
    std::string_view status_name() const;
    std::size_t occurrences() const { return days.size() + inherited; }
    // With middling ones for a point that has not been tested.
    Scores judged() const { return scores.value_or(Scores{0.3, 0.5, 0.5}); }
    bool is_mastered() const;
    double display_size() const;
    double rank(Date day) const;

    // Days come in order.
    void observe(const Item& item, Date day);

    // An error fades as its knowledge point is practised without it.
    void fade(const Item& practised);

    // By itself; the graph's caps may lower it.
    Status status_on(Date day) const;
};

}  // namespace reme
