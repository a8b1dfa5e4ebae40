#include "search/search.hpp"

#include <cmath>
#include <map>

#include "base/hash.hpp"
#include "search/ranking.hpp"

namespace reme {
namespace {

// What all hits in one note share.
struct HitNote {
    NoteDetails details;
    std::string text;
    Hit hit;
};

HitNote read_hit_note(const Workspace& workspace, const Snapshot& snapshot, NoteId id, std::size_t max_links) {
    HitNote note{snapshot.details(id), {}, {}};
    const NoteDetails& details = note.details;
    note.text = workspace.read_text(details.path).value_or("");
    if (hash_bytes(note.text) != details.content_hash) throw StaleIndex{details.path};
    const Links links{snapshot, workspace.links};
    note.hit = {.path = details.path,
                .name = details.name,
                .description = details.description,
                .outlinks = links.outlinks(details, max_links),
                .inlinks = links.inlinks(details.path, max_links)};
    if (const auto day = snapshot.row(id).day; day != undated) note.hit.date = Date{day};
    return note;
}

double rounded(float figure) { return std::round(double{figure} * 1e4) / 1e4; }

std::vector<Hit> search_in(const Workspace& workspace, const Snapshot& snapshot, const SearchRequest& request) {
    RankingRequest ranking{request.limit, request.one_for_each_note, {}};
    if (!request.filter.empty()) ranking.accepts = [&](NoteId id) { return request.filter.accepts(snapshot, id); };

    std::vector<Hit> hits;
    std::map<std::string_view, HitNote> notes;
    for (const auto& ranked : rank(snapshot, prepare_query(snapshot, request.query), ranking)) {
        if (rounded(ranked.score) < request.min_score) break;
        const auto [place, is_new] = notes.try_emplace(snapshot.path(ranked.note));
        HitNote& note = place->second;
        if (is_new) note = read_hit_note(workspace, snapshot, ranked.note, request.max_links);
        if (ranked.passage >= note.details.passages.size()) throw DamagedIndex{};
        Hit& hit = hits.emplace_back(note.hit);
        hit.lines = note.details.passages[ranked.passage];
        hit.text = line_range(note.text, hit.lines.first, hit.lines.last);
        hit.score = rounded(ranked.score);
        hit.keyword = rounded(ranked.keyword);
    }
    return hits;
}

}  // namespace

std::vector<Hit> search(const Workspace& workspace, const SearchRequest& request, const Observer& observer) {
    if (trim(request.query).empty()) throw Error{"query cannot be empty"};
    std::vector<Hit> hits;
    with_index(workspace, request.freshness, observer,
               [&](const Snapshot& snapshot) { hits = search_in(workspace, snapshot, request); });
    return hits;
}

}  // namespace reme
