#include "study/node.hpp"

#include "base/sha1.hpp"
#include "base/unicode.hpp"

namespace reme {
namespace {

constexpr std::size_t max_notes = 3;
constexpr std::size_t max_corrections = 8;
constexpr std::size_t slug_characters = 24;
constexpr int brief_days = 12;  // after which something seen once is archived
constexpr int long_days = 45;

// How far one day moves a score: further with more answers, and half way on a judgement.
double weight_of(const Item& item) {
    const auto answers = static_cast<double>(item.right + item.wrong);
    return answers == 0 ? 0.5 : std::min(answers / (answers + 2), 0.7);
}

std::string slug_for(std::string_view label) {
    const auto folded = replace_all(ascii_lower(label), "ß", "ss");
    std::u32string characters;
    for (std::size_t at = 0; at < folded.size();) {
        const char32_t c = next_character(folded, at);
        const bool is_kept = (c < 0x80 && is_alnum(static_cast<char>(c))) || (c >= 0x4e00 && c <= 0x9fff);
        if (is_kept || (!characters.empty() && characters.back() != '-')) characters += is_kept ? c : U'-';
    }
    if (characters.ends_with(U'-')) characters.pop_back();
    std::string slug;
    for (const char32_t c : characters.substr(0, slug_characters)) append_character(slug, c);
    return slug.empty() ? "item" : slug;
}

}  // namespace

std::string Node::id() const {
    return fmt::format("{}:{}-{}", kind == GraphKind::knowledge ? "kp" : "err", slug_for(label),
                       sha1_of(label).substr(0, 10));
}

std::string_view Node::status_name() const {
    return status == Status::active ? "active" : status == Status::candidate ? "candidate" : "archived";
}

bool Node::is_mastered() const {
    return scores && (kind == GraphKind::error ? scores->risk < 0.2 : scores->mastery >= 0.8 && scores->risk <= 0.25);
}

double Node::display_size() const {
    const double weight = kind == GraphKind::knowledge
                              ? judged().importance
                              : std::min(1.0, 0.55 * judged().risk + 0.12 * static_cast<double>(occurrences()));
    return rounded_to(44 + 92 * weight, 2);
}

// Days count up to five, or a point that was long practised would outrank every new weakness.
double Node::rank(Date day) const {
    const double seen = static_cast<double>(std::min<std::size_t>(occurrences(), 5)) * (is_mastered() ? 0 : 1);
    const double freshness = 0.08 * std::max(0, 14 - (day.days - last_seen.days));
    if (kind == GraphKind::error)
        return 2.6 * judged().risk + (0.7 * seen + (repeated ? 0.8 : 0)) * judged().risk + freshness;
    return 2.8 * judged().importance + 2 * judged().risk + 0.45 * seen * judged().risk + freshness;
}

void Node::observe(const Item& item, Date day) {
    days.insert(day);
    last_seen = std::max(last_seen, day);

    repeated = item.repeated || occurrences() > 1;
    add_distinct(notes, item.notes, max_notes);
    if (!item.classic_example.empty()) classic_example = item.classic_example;
    for (const auto& text : item.corrections) add_distinct(corrections, text, max_corrections);
    for (const auto& text : item.examples) examples.push_back({text, day});
    if (!item.scores) return;

    const Scores& seen = *item.scores;
    if (kind == GraphKind::error) {  // one that comes back is worse than it was
        scores = {scores ? std::min(1.0, std::max(scores->risk, seen.risk) + 0.05) : seen.risk};
        return;
    }
    const Scores old = scores.value_or(item.right + item.wrong > 0 ? Scores{0.5, 0.5, 0.6} : seen);
    const auto towards = [&](double from, double to) { return from + weight_of(item) * (to - from); };
    scores = {towards(old.risk, seen.risk), towards(old.mastery, seen.mastery),
              towards(old.importance, seen.importance)};
    retention = after_review(retention, day, grade_of(seen.mastery));
    if (is_mastered()) notes.assign(item.notes.empty() ? 0 : 1, item.notes);  // the older ones tell of a weakness
}

void Node::fade(const Item& practised) {
    if (scores && practised.scores && practised.scores->mastery > 0.5)
        scores->risk *= 1 - weight_of(practised) * practised.scores->mastery;
}

Node::Status Node::status_on(Date day) const {
    const int age = day.days - last_seen.days;
    const auto [risk, mastery, importance] = judged();
    const bool is_error = kind == GraphKind::error;
    if (is_mastered()) return age >= (is_error ? brief_days : long_days) ? Status::archived : Status::candidate;
    if (age >= long_days && risk < 0.35 && (is_error || importance < 0.35 || !scores)) return Status::archived;
    const bool stands_out = is_error ? repeated || risk >= 0.68 : importance >= 0.72 || risk >= 0.7;
    if (occurrences() >= 2 || stands_out) return Status::active;
    return age >= brief_days && risk < 0.68 && (is_error || importance < 0.68) ? Status::archived : Status::candidate;
}

}  // namespace reme
