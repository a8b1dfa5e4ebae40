#include "search/search.hpp"

#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "search/listing.hpp"
#include "search/ordering.hpp"
#include "vectors/local_embedder.hpp"
#include "vectors/local_model.hpp"

namespace reme {
namespace {

// A note that holds this share of the query's weight is a good hit.
constexpr float good_score = 0.9F;

// One query's passages in one snapshot.
class Ranking {
public:
    Ranking(Snapshot snapshot, const Workspace& workspace, const SearchRequest& request)
        : snapshot_{std::move(snapshot)},
          workspace_{workspace},
          request_{request},
          wording_{request.wording, workspace, snapshot_} {}
    Ranking(const Ranking&) = delete;
    Ranking& operator=(const Ranking&) = delete;
    ~Ranking() = default;

    bool lacks_vectors = false;

    // Across areas some hits only repeat others and are dropped, so more are ranked.
    void rank_for(const std::string& text, const VectorStore::Scan* scan, bool across_areas) {
        RankingRequest ranking{
            .limit = std::max(newer_window, (across_areas ? 3 : 1) * std::min<std::size_t>(request_.limit, 1 << 28)),
            .one_for_each_note = request_.one_for_each_note,
            .trusts_assistant = request_.trusts_assistant};
        const Filter& filter = request_.filter;
        if (!filter.empty() || !request_.wording.empty())
            ranking.accepts = [&](NoteId id) { return wording_.accepts(id) && filter.accepts(snapshot_, id); };
        if (filter.since || filter.until || !request_.wording.empty())
            ranking.accepts_passage = [&](NoteId id, std::uint32_t passage) { return accepts(id, passage); };
        if (text.empty()) {
            passages_ = list_newest(snapshot_, ranking);
            return;
        }
        std::optional<Similarities> similarities;
        if (scan != nullptr && request_.embedder) {
            similarities = measure_similarities(snapshot_, *scan, *request_.embedder, ranking.accepts);
            if (similarities->best_likeness < request_.convincing_likeness) similarities->best_likeness = 0;
            if (!scan->empty()) ranking.similarities = &*similarities;
            lacks_vectors = !similarities->is_complete;
        }
        query_ = prepare_query(snapshot_, text, request_.today);
        passages_ = rank(snapshot_, {snapshot_, workspace_.links}, query_, ranking);
    }

    // A document's note has only some of its sentences, so the answer may well be in the document itself.
    bool is_good() const {
        if (passages_.empty() || passages_.front().score < good_score) return false;
        const NoteId best = passages_.front().note;
        return snapshot_.row(best).kind != NoteKind::daily || !snapshot_.details(best).is_of_document;
    }

    SearchResult read() {
        SearchResult result;
        for (const auto& term : query_.terms) result.words.push_back(term.word);
        HitReader reader{workspace_, snapshot_, request_,
                         [&](NoteId id, std::uint32_t passage) { return wording_.accepts(id, passage); }};
        std::size_t room = request_.budget.value_or(~std::size_t{0});
        for (auto& hit : order_hits(passages_, query_, request_, snapshot_, reader)) {
            if (hit.score < request_.min_score) break;
            const bool fits = hit.text.size() <= room;
            if (!fits && !cut_to_fit(hit, room, result.words, result.hits.empty())) break;
            room -= hit.text.size();
            result.hits.push_back(std::move(hit));
            if (!fits) break;
        }
        return result;
    }

private:
    bool accepts(NoteId id, std::uint32_t passage) {
        if (snapshot_.row(id).kind == NoteKind::dialog) {
            if (!dialog_ || dialog_->first != id) dialog_.emplace(id, snapshot_.details(id));
            if (!request_.filter.accepts_day(dialog_->second.passages.at(passage).day)) return false;
        }
        return wording_.accepts(id, passage);
    }

    Snapshot snapshot_;
    const Workspace& workspace_;
    const SearchRequest& request_;
    WordingCheck wording_;
    std::optional<std::pair<NoteId, NoteDetails>> dialog_;
    Query query_;
    std::vector<RankedPassage> passages_;
};

class Search {
public:
    Search(const Workspace& workspace, const SearchRequest& request, const Observer& observer)
        : workspace_{workspace}, request_{request}, text_{request.text()} {
        if (!request.embedder || text_.empty() || !request.embedder->understands(text_)) return;
        const Embedder& embedder = *request.embedder;
        try {
            const VectorStore store{workspace, embedder.space};
            if (!is_local_space(embedder.space) && store.empty())
                throw Error{"no passage has a vector yet; run reme-index"};
            Vector vector;
            in_parallel(2, [&](std::size_t thread) {
                if (thread == 0)
                    vector = embedder.embed({text_}, Urgency::query).front();
                else
                    scan_.emplace(store);
            });
            if (!store.empty() && !store.has_length(vector.size()))
                throw Error{"the model's vectors have changed in length; run reme-index rebuild"};
            if (scan_) scan_->compare_with(vector);
        } catch (const Error& error) {
            scan_.reset();
            observer.warn(fmt::format("searching by keywords alone: {}", error.what()));
        }
    }

    SearchResult run(Index& index) const {
        const auto& areas = request_.areas;
        const VectorStore::Scan* scan = scan_ ? &*scan_ : nullptr;
        std::optional<Ranking> ranking;
        ranking.emplace(areas.empty() ? index.snapshot() : index.combined(areas), workspace_, request_)
            .rank_for(text_, scan, areas.size() > 1);
        if (areas.empty() && !text_.empty() && !ranking->is_good())
            if (Snapshot all = index.combined({std::begin(all_areas), std::end(all_areas)});
                all.parts.size() > index.snapshot().parts.size())
                ranking.emplace(std::move(all), workspace_, request_).rank_for(text_, scan, true);
        SearchResult result = ranking->read();
        if (ranking->lacks_vectors && request_.embedder && is_local_space(request_.embedder->space) &&
            request_.freshness == Freshness::refresh)
            embed_in_background(workspace_);
        return result;
    }

private:
    const Workspace& workspace_;
    const SearchRequest& request_;
    std::string text_;
    std::optional<VectorStore::Scan> scan_;
};

}  // namespace

std::string SearchRequest::text() const {
    return std::string{trim(wording.phrases.empty() ? query : query + " " + join(wording.phrases, " "))};
}

SearchResult search(Index& index, const Workspace& workspace, const SearchRequest& request) {
    return Search{workspace, request, {}}.run(index);
}

SearchResult search(const Workspace& workspace, SearchRequest request, const Observer& observer) {
    const auto text = request.text();
    if (text.empty() && !request.filter.chooses()) throw Error{"query cannot be empty"};
    if (text.size() > max_query_bytes) throw Error{"the query is larger than {} MiB", max_query_bytes >> 20};
    if (text.empty() && (request.filter.since || request.filter.until)) request.filter.dated_only = true;
    const Search prepared{workspace, request, observer};
    SearchResult result;
    with_index(workspace, request.freshness, observer, [&](Index& index) { result = prepared.run(index); });
    return result;
}

}  // namespace reme
