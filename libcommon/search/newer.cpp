#include "search/newer.hpp"

#include <algorithm>

#include "text/tokens.hpp"
#include "text/word_set.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

// What another line must reach to be on the best line's matter.
struct Bar {
    float share;   // of the query, that the best line holds
    float weight;  // of what that line holds
    float score;   // of the best hit's
};

// Interests and events add up, so a line with no sign of a new value must be about as good a hit.
constexpr Bar with_sign{0.5F, 0.8F, 0.5F};
constexpr Bar without_sign{0.9F, 0.99F, 0.85F};
constexpr double restated_likeness = 0.55;

bool tells(const WeighedLine& line) {
    return !line.outdated && !line.text.ends_with('?') && !line.text.ends_with("？");
}

// Its figures, and what it puts in quotation marks or code spans.
Strings values_in(std::string_view text) {
    static const WordSet spelt{"two three four five six seven eight nine ten twelve third fourth fifth twice"};
    Strings values;
    for (const auto word : split(text, ' '))
        if (const auto bare = trim(word, ".,;:!()"); std::ranges::any_of(bare, is_digit) || spelt.contains(bare) ||
                                                     bare.starts_with('\'') || bare.starts_with('`'))
            values.emplace_back(bare);
    return values;
}

bool has_other_values(std::string_view text, std::string_view other) {
    const Strings values = values_in(text);
    const Strings others = values_in(other);
    return !others.empty() && std::ranges::any_of(values, [&](const auto& value) { return !has(others, value); });
}

bool shows_new_value(std::string_view text, std::string_view old) {
    static const Strings changes{"used to", "no longer",     "anymore", "any more", "now",     "lately",   "these days",
                                 "instead", "currently",     "moved",   "switched", "changed", "replaced", "renamed",
                                 "stopped", "going forward", "现在",    "不再",     "已经",    "改",       "换",
                                 "搬"};
    const auto words = " " + join(words_of(text), " ") + " ";
    return has_other_values(text, old) || likeness(text, old) >= restated_likeness ||
           std::ranges::any_of(changes, [&](const auto& phrase) {
               return is_ascii(phrase[0]) ? contains(words, " " + phrase + " ") : contains(text, phrase);
           });
}

}  // namespace

std::vector<WeighedLine> weigh_lines(const Hit& hit, const Query& query) {
    std::vector<WeighedLine> lines;
    for (const auto& [row, text, speaker] : sentences_of(hit)) {
        WeighedLine& line = lines.emplace_back(
            WeighedLine{row, without_links(text), speaker, hit.row_days.empty() ? hit.date : hit.row_days[row]});
        const Strings terms = terms_of(speaker.name + " " + line.text, query.languages);
        for (const auto& term : query.terms) line.weight += term.word.is_among(terms) ? term.passage_weight : 0;
        for (const auto& outdated : hit.outdated)
            if (outdated.row == row && outdated.words == text) line.outdated = outdated.standing;
    }
    return lines;
}

std::optional<Matter> Matter::of(const Hit& best, const Query& query) {
    if (!best.date || !query.periods.empty() || query.asks_about_past || query.terms.size() < 2) return std::nullopt;
    auto lines = weigh_lines(best, query);
    std::erase_if(lines, [](const WeighedLine& line) { return !tells(line) || !line.day; });
    const auto line = std::ranges::max_element(lines, {}, &WeighedLine::weight);
    float total = 0;
    for (const auto& term : query.terms) total += term.passage_weight;
    if (line == lines.end() || line->weight < with_sign.share * total) return std::nullopt;
    return Matter{query, best, *line, line->weight / total};
}

bool Matter::may_be_newer(const RankedPassage& ranked, const Snapshot& snapshot) const {
    const NoteRow& row = snapshot.row(ranked.note);
    return ranked.score >= with_sign.score * score_ && ranked.weight >= with_sign.weight * line_.weight &&
           (row.kind == NoteKind::digest || row.kind == NoteKind::dialog || Date{row.day} > line_.day ||
            snapshot.path(ranked.note) == path_);
}

bool Matter::is_on_it(const WeighedLine& line, const Hit& hit) const {
    const auto reaches = [&](const Bar& bar) {
        return share_ >= bar.share && line.weight >= bar.weight * line_.weight && hit.score >= bar.score * score_;
    };
    const bool same_speaker = line.speaker == line_.speaker ||
                              (line.speaker.role == Role::user && (in_digest_ || hit.note_kind == NoteKind::digest));
    return tells(line) && same_speaker &&
           (reaches(without_sign) || (reaches(with_sign) && shows_new_value(line.text, line_.text)));
}

// On one day, only a later line of the same note that restates it with another value is known to be newer.
bool Matter::is_newer(const WeighedLine& line, const Hit& hit) const {
    if (line.day != line_.day) return line.day > line_.day;
    return hit.path == path_ && hit.line_of(line.row) > line_number_ &&
           likeness(line.text, line_.text) >= restated_likeness && has_other_values(line.text, line_.text);
}

void Matter::put_newer_first(std::vector<Hit>& hits, std::size_t count, bool may_cut) const {
    struct Newer {
        std::size_t place;
        WeighedLine line;
        bool follows_older;
    };
    std::vector<Newer> newer;
    std::optional<Date> confirmed;  // when the best line was last said again
    for (std::size_t place = 0; place < std::min(count, hits.size()); ++place) {
        const Hit& hit = hits[place];
        if (hit.score < with_sign.score * score_ || hit.date < line_.day) continue;
        const auto lines = weigh_lines(hit, *query_);
        const WeighedLine* newest = nullptr;
        for (const auto& line : lines) {
            if (!is_newer(line, hit) || !is_on_it(line, hit)) continue;
            if (words_of(line.text) == words_of(line_.text))
                confirmed = std::max(confirmed, line.day);
            else if (newest == nullptr || std::pair{line.day, line.weight} >= std::pair{newest->day, newest->weight})
                newest = &line;
        }
        const auto is_older = [&](const WeighedLine& line) {
            return line.row < newest->row && line.weight >= with_sign.weight * line_.weight &&
                   (line.day < newest->day || place == 0);
        };
        if (newest != nullptr)
            newer.push_back(
                {place, *newest, may_cut && hit.lines.last > hit.lines.first && std::ranges::any_of(lines, is_older)});
    }
    std::erase_if(newer, [&](const Newer& one) { return confirmed > one.line.day; });
    std::ranges::stable_sort(newer, std::greater{}, [](const Newer& one) { return one.line.day; });

    std::vector<double> scores;
    scores.reserve(hits.size() + newer.size());
    for (const auto& hit : hits) scores.push_back(hit.score);
    std::vector<Hit> front;
    for (const auto& [place, line, follows_older] : newer) {
        Hit& hit = hits[place];
        if (follows_older) scores.push_back(hit.score);
        front.push_back(follows_older ? part_of(hit, line.row, hit.text.size()) : hit);
        hit = follows_older ? part_of(hit, 0, line.row) : Hit{};
    }
    std::erase_if(hits, [](const Hit& hit) { return hit.path.empty(); });
    hits.insert(hits.begin(), front.begin(), front.end());
    std::ranges::sort(scores, std::greater{});
    for (std::size_t place = 0; place < hits.size(); ++place) hits[place].score = scores[place];
}

}  // namespace reme
