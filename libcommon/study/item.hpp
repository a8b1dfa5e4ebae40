#pragma once
#include <array>

#include "base/value.hpp"
#include "study/layout.hpp"

namespace reme {

enum class Relation : std::uint8_t { prerequisite, similar, contains, related, corresponds_to, similar_error };

struct RelationNames {
    Relation relation;
    GraphKind from;
    GraphKind to;
    std::string_view field;  // of an item
    std::string_view edge;
};

constexpr RelationNames all_relations[] = {
    {Relation::prerequisite, GraphKind::knowledge, GraphKind::knowledge, "prerequisites", "prerequisite"},
    {Relation::similar, GraphKind::knowledge, GraphKind::knowledge, "similar_points", "similar"},
    {Relation::contains, GraphKind::knowledge, GraphKind::knowledge, "contains_points", "contains"},
    {Relation::related, GraphKind::knowledge, GraphKind::knowledge, "related_points", "related"},
    {Relation::corresponds_to, GraphKind::error, GraphKind::knowledge, "related_knowledge_points", "corresponds_to"},
    {Relation::similar_error, GraphKind::error, GraphKind::error, "similar_errors", "similar_error"}};

constexpr const RelationNames& names_of(Relation relation) { return all_relations[static_cast<std::size_t>(relation)]; }

// From 0 to 1. For an error pattern the risk is its severity, and the others mean nothing.
struct Scores {
    double risk = 0.6;
    double mastery = 0.4;
    double importance = 0.6;
};

// What one day shows of a knowledge point or an error pattern.
struct Item {
    std::string label;
    std::optional<Scores> scores;  // none for a point that was only mentioned
    std::size_t right = 0;
    std::size_t wrong = 0;
    bool repeated = false;
    std::string notes;
    std::string classic_example;
    Strings examples;
    Strings corrections;
    std::array<Strings, std::size(all_relations)> links;
    Value stored;  // as it was read, for the fields that are not ours

    Strings& linked(Relation relation) { return links[static_cast<std::size_t>(relation)]; }
    const Strings& linked(Relation relation) const { return links[static_cast<std::size_t>(relation)]; }
};

// The same for a label in any case, spacing or number.
std::string label_key(std::string_view label);

// Adds a text unless the list has it in some spelling, and keeps the last `limit`.
void add_distinct(Strings& texts, const std::string& text, std::size_t limit);

// One answer, or for an error pattern one mistake.
Item graded_item(GraphKind kind, std::string label, bool is_right);

// What more of the same day adds. Counts add up and decide the scores; of two judgements the later counts.
void combine(Item& item, const Item& more, GraphKind kind);
void add_item(std::vector<Item>& items, const Item& item, GraphKind kind);

// A record or a bare label; nothing if it has no label. With `is_judged`, missing scores have their usual values.
std::optional<Item> read_item(const Value& record, GraphKind kind, bool is_judged);
Value item_record(const Item& item, GraphKind kind, Date day);

double rounded_to(double number, int decimals);

}  // namespace reme
