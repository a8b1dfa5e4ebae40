#include "search/link_gains.hpp"

namespace reme {
namespace {

constexpr float link_share = 0.2F;
constexpr std::size_t links_followed = 20;  // from each note
constexpr float same_match = 0.75F;         // of a daily passage's weight, for another to count as saying the same

// The last links, since in a digest note those are its newest sources.
std::vector<NoteId> targets_of(NoteId id, const Snapshot& snapshot, const Links& links) {
    const NoteDetails details = snapshot.details(id);
    std::vector<NoteId> targets;
    for (const auto& link : std::span{details.links}.last(std::min(details.links.size(), links_followed)))
        if (const auto target = links.resolve(link, details.path); target && *target != id) targets.push_back(*target);
    return targets;
}

}  // namespace

void Gain::add_to(RankedPassage& hit) const {
    Signals& signals = hit.signals;
    signals.title += title;
    signals.links = bonus;
    for (const auto& [weight, total] : leads)
        if (hit.keyword > 0 && hit.weight >= weight)
            signals.links += std::max(0.0F, (total - signals.total()) / signals.voice);
}

std::map<NoteId, Gain> gains_from_links(const std::vector<RankedPassage>& strong_hits, float best_weight,
                                        const Snapshot& snapshot, const Links& links) {
    std::map<NoteId, Gain> gains;
    for (const auto& hit : strong_hits) {
        if (hit.is_superseded()) continue;
        for (const NoteId id : targets_of(hit.note, snapshot, links))
            gains[id].bonus = std::max(gains[id].bonus, link_share * hit.weight / best_weight);
        if (snapshot.row(hit.note).kind != NoteKind::daily) continue;

        // Its digest goes before it.
        for (const NoteId digest : snapshot.notes_with(link_term(link_key(snapshot.path(hit.note)))))
            if (snapshot.row(digest).kind == NoteKind::digest)
                gains[digest].leads.push_back({same_match * hit.weight, (hit.score + link_share) * 1.04F});
    }
    return gains;
}

}  // namespace reme
