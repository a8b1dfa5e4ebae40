#pragma once
#include <span>

#include "search/hit.hpp"

namespace reme {

// So many of the best passages are looked through for something newer, however few hits are wanted.
constexpr std::size_t newer_window = 20;

// A sentence of a hit, and how much of the query it holds.
struct WeighedLine {
    std::size_t row = 0;
    std::string text;
    Speaker speaker;
    std::optional<Date> day;
    float weight = 0;
    std::optional<Standing> outdated;
};

std::vector<WeighedLine> weigh_lines(const Hit& hit, const Query& query);

// What the best hit says on the query. Most changes of fact are never judged as such, so a newer line on the same
// matter goes before it.
class Matter {
public:
    // Nothing if the hit has no dated line that answers the query, or the query asks about the past.
    static std::optional<Matter> of(const Hit& best, const Query& query);

    // By the index alone, so that few passages need be read.
    bool may_be_newer(const RankedPassage& ranked, const Snapshot& snapshot) const;

    // The first `count` hits are those that may be moved. With `may_cut`, a hit in which an older line on the matter
    // stands before a newer one is cut in two. Each place in the list keeps its score.
    void put_newer_first(std::vector<Hit>& hits, std::size_t count, bool may_cut) const;

private:
    Matter(const Query& query, const Hit& best, WeighedLine line, float share)
        : query_{&query},
          path_{best.path},
          score_{best.score},
          in_digest_{best.note_kind == NoteKind::digest},
          line_number_{best.line_of(line.row)},
          line_{std::move(line)},
          share_{share} {}

    bool is_on_it(const WeighedLine& line, const Hit& hit) const;
    bool is_newer(const WeighedLine& line, const Hit& hit) const;

    const Query* query_;
    std::string path_;
    double score_;
    bool in_digest_;
    std::uint32_t line_number_;
    WeighedLine line_;
    float share_;  // of the query, that the line holds
};

}  // namespace reme
