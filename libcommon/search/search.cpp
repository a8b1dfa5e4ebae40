#include "search/search.hpp"

#include "base/limits.hpp"
#include "search/ordering.hpp"

namespace reme {
namespace {

// A note that holds this share of the query's weight is a good hit.
constexpr float good_score = 0.9F;

class Search {
public:
    Search(const Workspace& workspace, const SearchRequest& request, const Observer& observer)
        : workspace_{workspace}, request_{request} {
        if (!request.embedder) return;
        vectors_.emplace(workspace, request.embedder->space);
        try {
            if (vectors_->empty()) throw Error{"no passage has a vector yet; run reme-index"};
            query_vector_ = request.embedder->embed({request.query}, Urgency::query).front();
            if (!vectors_->has_length(query_vector_.size()))
                throw Error{"the model's vectors have changed in length; run reme-index rebuild"};
        } catch (const Error& error) {
            observer.warn(fmt::format("searching by keywords alone: {}", error.what()));
        }
    }

    SearchResult run(Index& index) const {
        if (!request_.areas.empty()) return search_in(index.combined(request_.areas), request_.areas.size() > 1);
        const Snapshot& notes = index.snapshot();
        Ranking ranking = rank_in(notes, false);
        if (ranking.passages.empty() || ranking.passages.front().score < good_score)
            if (const Snapshot all = index.combined({std::begin(all_areas), std::end(all_areas)});
                all.parts.size() > notes.parts.size())
                return search_in(all, true);
        return read(notes, ranking);
    }

private:
    struct Ranking {
        Query query;
        std::vector<RankedPassage> passages;
    };

    // Across areas some hits only repeat others and are dropped, so more are ranked.
    Ranking rank_in(const Snapshot& snapshot, bool across_areas) const {
        const Filter& filter = request_.filter;
        const auto similarities =
            query_vector_.empty() ? std::nullopt : measure_similarities(snapshot, *vectors_, query_vector_);
        RankingRequest ranking{
            .limit = std::max(newer_window, (across_areas ? 3 : 1) * std::min<std::size_t>(request_.limit, 1 << 28)),
            .one_for_each_note = request_.one_for_each_note,
            .similarities = similarities ? &*similarities : nullptr,
            .trusts_assistant = request_.trusts_assistant};
        if (!filter.empty()) ranking.accepts = [&](NoteId id) { return filter.accepts(snapshot, id); };
        std::optional<std::pair<NoteId, NoteDetails>> dialog;
        if (filter.since || filter.until) {
            ranking.accepts_passage = [&](NoteId id, std::uint32_t passage) {
                if (snapshot.row(id).kind != NoteKind::dialog) return true;
                if (!dialog || dialog->first != id) dialog.emplace(id, snapshot.details(id));
                return filter.accepts_day(dialog->second.passages.at(passage).day);
            };
        }
        Ranking result{prepare_query(snapshot, request_.query, request_.today)};
        result.passages = rank(snapshot, {snapshot, workspace_.links}, result.query, ranking);
        return result;
    }

    SearchResult search_in(const Snapshot& snapshot, bool across_areas) const {
        return read(snapshot, rank_in(snapshot, across_areas));
    }

    SearchResult read(const Snapshot& snapshot, const Ranking& ranking) const {
        SearchResult result;
        for (const auto& term : ranking.query.terms) result.terms.push_back(term.text);
        HitReader reader{workspace_, snapshot, request_};
        std::size_t room = request_.budget.value_or(~std::size_t{0});
        for (auto& hit : order_hits(ranking.passages, ranking.query, request_, snapshot, reader)) {
            if (hit.score < request_.min_score) break;
            const bool fits = hit.text.size() <= room;
            if (!fits && !cut_to_fit(hit, room, result.terms, result.hits.empty())) break;
            room -= hit.text.size();
            result.hits.push_back(std::move(hit));
            if (!fits) break;
        }
        return result;
    }

    const Workspace& workspace_;
    const SearchRequest& request_;
    std::optional<VectorStore> vectors_;
    Vector query_vector_;
};

}  // namespace

SearchResult search(Index& index, const Workspace& workspace, const SearchRequest& request) {
    return Search{workspace, request, {}}.run(index);
}

SearchResult search(const Workspace& workspace, const SearchRequest& request, const Observer& observer) {
    if (trim(request.query).empty()) throw Error{"query cannot be empty"};
    if (request.query.size() > max_query_bytes) throw Error{"the query is larger than {} MiB", max_query_bytes >> 20};
    const Search prepared{workspace, request, observer};
    SearchResult result;
    with_index(workspace, request.freshness, observer, [&](Index& index) { result = prepared.run(index); });
    return result;
}

}  // namespace reme
