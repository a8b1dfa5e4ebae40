#include "search/nearest.hpp"

#include "search/ranking.hpp"

namespace reme {

std::vector<NearPassage> NearestNotes::find(std::string_view text, std::size_t limit, std::optional<NoteKind> kind,
                                            const std::string& gist) {
    std::vector<NearPassage> found;
    const auto look_in = [&](const Snapshot& snapshot) {
        RankingRequest request{.limit = limit, .one_for_each_note = true};
        if (kind) request.accepts = [&](NoteId id) { return snapshot.row(id).kind == kind; };
        std::optional<Similarities> similarities;
        if (meanings_ != nullptr && !gist.empty() && !meanings_->of(gist).empty()) {
            const Embedder embedder = meanings_->embedder();
            if (!scan_) scan_.emplace(VectorStore{*workspace_, embedder.space});
            scan_->compare_with(meanings_->of(gist));
            request.similarities =
                &similarities.emplace(measure_similarities(snapshot, *scan_, embedder, request.accepts));
        }
        found.clear();
        for (const auto& hit :
             rank(snapshot, {snapshot, workspace_->links}, prepare_query(snapshot, text, {}, Typos::keep), request))
            found.push_back(
                {std::string{snapshot.path(hit.note)}, snapshot.details(hit.note).passages.at(hit.passage).lines});
    };
    try {
        if (snapshot_) look_in(*snapshot_);
    } catch (const DamagedIndex&) {
        snapshot_.reset();
    }
    if (!snapshot_)
        with_index(*workspace_, freshness_, {}, [&](Index& index) { look_in(snapshot_.emplace(index.snapshot())); });
    return found;
}

}  // namespace reme
