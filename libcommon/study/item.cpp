#include "study/item.hpp"

#include <cmath>
#include "base/pattern.hpp"
#include "base/unicode.hpp"

namespace reme {
namespace {

constexpr std::size_t max_item_examples = 4;
constexpr std::size_t max_links = 8;
constexpr std::size_t max_label_bytes = 160;

void score_by_counts(Item& item, GraphKind kind) {
    const auto wrong = static_cast<double>(item.wrong);
    const double risk = kind == GraphKind::error ? std::min(1.0, 0.35 + 0.15 * wrong)
                                                 : wrong / static_cast<double>(item.right + item.wrong);
    item.scores = {risk, 1 - risk, 0.3 + 0.6 * risk};
    item.repeated = item.repeated || (kind == GraphKind::error && item.wrong > 1);
}

const Value& first_of(const Value& record, std::initializer_list<std::string_view> keys) {
    for (const auto key : keys)
        if (!record[key].is_null()) return record[key];
    return record[*keys.begin()];
}

Strings list_at(const Value& value) {
    static const Pattern separator{"[\n,;，；]"};
    const auto lines = separator.replace(value.text(), "\n");
    const auto parts = split(lines, '\n');
    Strings texts;
    for (const auto& text : value.is_list() ? value.texts() : Strings{parts.begin(), parts.end()})
        add_distinct(texts, one_line(text), 50);
    return texts;
}

}  // namespace

double rounded_to(double number, int decimals) {
    return std::round(number * std::pow(10, decimals)) / std::pow(10, decimals);
}

std::string label_key(std::string_view label) {
    const auto folded = fold(one_line(label));
    std::string key;
    for (std::size_t i = 0; i < folded.size(); ++i) {
        const bool joins_words = i > 1 && i + 2 < folded.size() && is_alpha(folded[i - 2]) && is_alpha(folded[i - 1]) &&
                                 is_alpha(folded[i + 1]);
        key += (folded[i] == '-' || folded[i] == '_') && joins_words ? ' ' : folded[i];
    }
    Strings words;
    for (const auto word : split(trim(key, " ."), ' ')) {
        if (word == "the" && words.empty()) continue;
        const bool is_plural = word.size() > 3 && word.ends_with('s') && !word.ends_with("ss");
        words.emplace_back(word.substr(0, word.size() - (is_plural ? 1 : 0)));
        if (is_plural && word.ends_with("ies")) words.back().replace(word.size() - 3, 2, "y");
    }
    return join(words, " ");
}

void add_distinct(Strings& texts, const std::string& text, std::size_t limit) {
    const auto folded = fold(text);
    if (text.empty() ||
        std::any_of(texts.begin(), texts.end(), [&](const auto& other) { return fold(other) == folded; }))
        return;
    texts.push_back(text);
    if (texts.size() > limit) texts.erase(texts.begin());
}

Item graded_item(GraphKind kind, std::string label, bool is_right) {
    Item item{.label = std::move(label), .right = is_right ? 1U : 0U, .wrong = is_right ? 0U : 1U};
    score_by_counts(item, kind);
    return item;
}

void combine(Item& item, const Item& more, GraphKind kind) {
    const bool was_counted = item.right + item.wrong > 0;
    item.right += more.right;
    item.wrong += more.wrong;
    item.repeated = item.repeated || more.repeated;
    if (more.right + more.wrong > 0)
        score_by_counts(item, kind);
    else if (more.scores && was_counted && item.scores)
        item.scores = {(item.scores->risk + more.scores->risk) / 2, (item.scores->mastery + more.scores->mastery) / 2,
                       more.scores->importance};
    else if (more.scores)
        item.scores = more.scores;
    if (!more.notes.empty()) item.notes = more.notes;
    if (item.classic_example.empty()) item.classic_example = more.classic_example;
    for (const auto& text : more.examples) add_distinct(item.examples, text, max_item_examples);
    for (const auto& text : more.corrections) add_distinct(item.corrections, text, max_links);
    for (const auto& names : all_relations)
        for (const auto& label : more.linked(names.relation))
            add_distinct(item.linked(names.relation), label, max_links);
}

void add_item(std::vector<Item>& items, const Item& item, GraphKind kind) {
    const auto key = label_key(item.label);
    const auto same =
        std::find_if(items.begin(), items.end(), [&](const Item& other) { return label_key(other.label) == key; });
    if (same == items.end()) return items.push_back(item);
    combine(*same, item, kind);
}

std::optional<Item> read_item(const Value& record, GraphKind kind, bool is_judged) {
    const auto& label =
        record.is_map() ? first_of(record, {"label", "name", "point", "pattern"}).text() : record.text();
    Item item{shorten(label, max_label_bytes)};
    if (item.label.empty()) return std::nullopt;
    const auto score = [&](std::initializer_list<std::string_view> keys) {
        const auto number = first_of(record, keys).number();
        return number ? std::optional{std::clamp(*number, 0.0, 1.0)} : std::nullopt;
    };
    const auto risk = kind == GraphKind::error ? score({"severity", "risk"}) : score({"risk", "risk_score"});
    const auto mastery = score({"mastery", "mastery_score"});
    if (is_judged || risk || mastery)
        item.scores = {risk.value_or(mastery ? 1 - *mastery : Scores{}.risk),
                       mastery.value_or(risk ? 1 - *risk : Scores{}.mastery),
                       score({"importance", "weight"}).value_or(Scores{}.importance)};
    for (const auto& [key, count] : {std::pair{"right", &item.right}, {"wrong", &item.wrong}})
        *count = static_cast<std::size_t>(std::max<std::int64_t>(record[key].integer().value_or(0), 0));
    item.repeated = first_of(record, {"repeated", "repeat"}).boolean().value_or(false);
    item.notes = one_line(first_of(record, {"notes", "reason"}).text());
    item.classic_example = one_line(first_of(record, {"classic_example", "representative_example"}).text());
    item.examples = list_at(record["examples"]);
    item.corrections = list_at(record["correction_suggestions"]);
    for (const auto& names : all_relations)
        if (names.from == kind) item.linked(names.relation) = list_at(record[names.field]);
    item.stored = record;
    return item;
}

Value item_record(const Item& item, GraphKind kind, Date day) {
    Value record = Value::map({{"label", item.label}});
    if (item.scores) record.set(kind == GraphKind::error ? "severity" : "risk", rounded_to(item.scores->risk, 4));
    if (item.scores && kind == GraphKind::knowledge) {
        record.set("mastery", rounded_to(item.scores->mastery, 4));
        record.set("importance", rounded_to(item.scores->importance, 4));
    }
    if (kind == GraphKind::error) record.set("repeated", item.repeated);
    record.set("notes", item.notes);
    record.set("last_seen", day.text());
    if (kind == GraphKind::error) record.set("classic_example", item.classic_example);
    record.set("examples", item.examples);
    for (const auto& names : all_relations)
        if (names.from == kind) record.set(names.field, item.linked(names.relation));
    if (kind == GraphKind::error) record.set("correction_suggestions", item.corrections);
    if (item.right + item.wrong > 0 && kind == GraphKind::knowledge) record.set("right", item.right);
    if (item.right + item.wrong > 0) record.set("wrong", item.wrong);
    for (const auto& key : item.stored.keys())
        if (!record.has(key)) record.set(key, item.stored[key]);
    return record;
}

}  // namespace reme
