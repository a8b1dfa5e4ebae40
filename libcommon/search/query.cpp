#include "search/query.hpp"

#include <cmath>

#include "index/postings.hpp"
#include "language/tokens.hpp"

namespace reme {
namespace {

float rarity(std::size_t holders, std::size_t all) {
    const auto count = static_cast<double>(holders);
    return static_cast<float>(std::log(1 + (std::max(static_cast<double>(all) - count, 0.0) + 0.5) / (count + 0.5)));
}

// Takes the dead notes out of the entry's counts, so that weights are those of a fresh build.
void discount_dead(TermEntry& entry, std::string_view postings, const std::vector<std::uint32_t>& dead) {
    auto next = dead.begin();
    std::uint32_t last = ~0U;
    for_each_posting(postings, [&](const Posting& posting) {
        while (next != dead.end() && *next < posting.note) ++next;
        if (next == dead.end() || *next != posting.note) return;
        entry.notes -= std::exchange(last, posting.note) != posting.note;
        entry.passages -= posting.slot > 0;
    });
}

}  // namespace

Query prepare_query(const Snapshot& snapshot, std::string_view text) {
    Strings texts = content_terms_of(text);
    if (texts.empty())
        for (const auto& term : terms_of(text)) add_once(texts, term);

    const IndexTotals totals = snapshot.totals();
    Query query;
    for (auto& term_text : texts) {
        QueryTerm term{.text = std::move(term_text)};
        std::size_t notes = 0;
        std::size_t passages = 0;
        for (const auto& part : snapshot.parts) {
            auto entry = part.segment->find_term(term.text);
            term.postings.push_back(entry ? part.segment->postings(*entry) : std::string_view{});
            if (!entry) continue;
            if (!part.dead.empty()) discount_dead(*entry, term.postings.back(), part.dead);
            notes += entry->notes;
            passages += entry->passages;
        }
        term.passage_weight = rarity(std::max(passages, std::size_t{1}), totals.passages);
        term.note_weight = rarity(notes, totals.notes);
        query.total_weight += term.passage_weight;
        if (notes > 0) query.terms.push_back(std::move(term));
    }
    return query;
}

}  // namespace reme
