#include "search/ordering.hpp"

#include <algorithm>
#include <cmath>

namespace reme {
namespace {

constexpr double outdated_share = 0.5;  // of its score, for a hit whose best line does not stand
constexpr double largest_share = 0.6;   // of a page, for one note
constexpr std::size_t longest_page = 20;
constexpr double rounding = 1e-4;

// The hits that have been read so far, best first.
class HitList {
public:
    HitList(const std::vector<RankedPassage>& ranked, const Query& query, const SearchRequest& request,
            HitReader& reader)
        : ranked_{ranked}, query_{query}, request_{request}, reader_{reader} {}

    std::vector<Hit> hits;

    // Whether a passage with this score could still be among those that are wanted.
    bool has_room_for(double score) const {
        std::size_t bytes = 0;
        std::size_t count = 0;
        for (; count < hits.size() && hits[count].score >= score - rounding; ++count) bytes += hits[count].text.size();
        return score >= request_.min_score - rounding && count < request_.limit &&
               bytes <= request_.budget.value_or(bytes);
    }

    void add(const RankedPassage& ranked) {
        auto hit = reader_.read(ranked);
        if (!hit || (request_.one_for_each_note && std::ranges::count(hits, hit->path, &Hit::path) > 0)) return;
        if (ranked.is_superseded() && !hits.empty()) hit->score = std::min(hit->score, hits.back().score);
        const auto lines = hit->outdated.empty() ? std::vector<WeighedLine>{} : weigh_lines(*hit, query_);
        const auto best = std::ranges::max_element(lines, {}, [](const WeighedLine& line) {
            return std::pair{line.weight, !line.outdated};
        });
        bool is_outdated = best != lines.end() && best->outdated && !ranked.is_superseded();
        for (const auto& line : lines) {
            if (!line.outdated || !line.outdated->successor || (line.weight == 0 && &line != &*best)) continue;
            const auto successor = reader_.passage_of(*line.outdated->successor);
            if (successor && successor->note == ranked.note &&
                (request_.one_for_each_note || successor->passage == ranked.passage))
                is_outdated = false;
            else if (successor)
                lift(*successor, line.outdated->successor->path, hit->score);
        }
        if (is_outdated) hit->score = std::round(hit->score * outdated_share / rounding) / 1e4;
        insert(std::move(*hit));
    }

    // Leaves the hits that are wanted. Where one note has most of them, its last ones give way to those of other notes.
    void cut_to_limit(std::span<const RankedPassage> unread, const Snapshot& snapshot) {
        const std::size_t limit = request_.limit;
        if (hits.size() < limit || limit == 0 || limit > longest_page) return hits.resize(std::min(hits.size(), limit));
        const auto page = std::span{hits}.first(limit);
        const auto count_of = [&](const Hit& hit) { return std::ranges::count(page, hit.path, &Hit::path); };
        const auto allowed = static_cast<std::ptrdiff_t>(std::ceil(static_cast<double>(limit) * largest_share));
        const Hit& largest = *std::ranges::max_element(page, {}, count_of);
        const auto path = largest.path;
        const std::ptrdiff_t surplus = count_of(largest) - allowed;
        const auto others = [&] {
            return std::count_if(hits.begin() + static_cast<std::ptrdiff_t>(limit), hits.end(),
                                 [&](const Hit& hit) { return hit.path != path && hit.score >= request_.min_score; });
        };
        for (const auto& ranked : unread)
            if (surplus > 0 && snapshot.path(ranked.note) != path && others() < surplus) add(ranked);
        const std::ptrdiff_t kept = std::max(allowed, allowed + surplus - others());
        std::ptrdiff_t seen = 0;
        if (surplus > 0) std::erase_if(hits, [&](const Hit& hit) { return hit.path == path && ++seen > kept; });
        hits.resize(std::min(hits.size(), limit));
    }

private:
    void insert(Hit hit) {
        const auto place =
            std::ranges::partition_point(hits, [&](const Hit& other) { return other.score >= hit.score; });
        hits.insert(place, std::move(hit));
    }

    // A successor takes the score of what it replaced, whether or not it has the query's words.
    void lift(RankedPassage passage, const std::string& path, double score) {
        const auto known = std::ranges::find_if(hits, [&](const Hit& hit) {
            return hit.path == path && (request_.one_for_each_note || hit.passage == passage.passage);
        });
        std::optional<Hit> hit;
        if (known == hits.end()) {
            for (const auto& other : ranked_)
                if (other.note == passage.note && other.passage == passage.passage) passage = other;
            hit = reader_.read(passage);
        } else if (known->score < score) {
            hit = std::move(*known);
            hits.erase(known);
        }
        if (!hit) return;
        hit->score = score;
        insert(std::move(*hit));
    }

    const std::vector<RankedPassage>& ranked_;
    const Query& query_;
    const SearchRequest& request_;
    HitReader& reader_;
};

}  // namespace

std::vector<Hit> order_hits(const std::vector<RankedPassage>& ranked, const Query& query, const SearchRequest& request,
                            const Snapshot& snapshot, HitReader& reader) {
    HitList list{ranked, query, request, reader};
    std::size_t next = 0;
    while (next < ranked.size() && list.has_room_for(ranked[next].score)) list.add(ranked[next++]);
    if (const auto matter = list.hits.empty() ? std::nullopt : Matter::of(list.hits.front(), query)) {
        for (std::size_t i = next; i < std::min(ranked.size(), newer_window); ++i)
            if (matter->may_be_newer(ranked[i], snapshot)) list.add(ranked[i]);
        matter->put_newer_first(list.hits, newer_window, !request.one_for_each_note);
    }
    list.cut_to_limit(std::span{ranked}.subspan(next), snapshot);
    return std::move(list.hits);
}

}  // namespace reme
