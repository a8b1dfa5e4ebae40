#include "search/listing.hpp"

namespace reme {

std::vector<RankedPassage> list_newest(const Snapshot& snapshot, const RankingRequest& request) {
    auto notes = snapshot.all_notes();
    std::erase_if(notes, [&](NoteId id) { return request.accepts && !request.accepts(id); });
    std::ranges::sort(notes, [&](NoteId a, NoteId b) {
        return std::pair{snapshot.row(b).day, snapshot.path(a)} < std::pair{snapshot.row(a).day, snapshot.path(b)};
    });
    std::vector<RankedPassage> listed;
    for (auto id = notes.begin(); id != notes.end() && listed.size() < request.limit; ++id) {
        const Segment& segment = *snapshot.parts[id->part].segment;
        const auto [first, count] = segment.passage_range(id->note);
        for (std::uint32_t passage = 0; passage < count; ++passage) {
            if (request.accepts_passage && !request.accepts_passage(*id, passage)) continue;
            listed.push_back(
                {.note = *id, .passage = passage, .score = 1, .kind = segment.passages()[first + passage].kind});
            break;
        }
    }
    return listed;
}

}  // namespace reme
