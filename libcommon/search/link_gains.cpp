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
        if (const auto target = links.resolve(link.target, details.path); target && *target != id)
            targets.push_back(*target);
    return targets;
}

// An older source may say what is no longer so.
std::optional<NoteId> newest_source(const std::vector<NoteId>& targets, const Snapshot& snapshot) {
    std::optional<NoteId> newest;
    for (const NoteId id : targets)
        if (snapshot.row(id).kind == NoteKind::daily && (!newest || snapshot.row(id).day >= snapshot.row(*newest).day))
            newest = id;
    return newest;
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
                                        const Snapshot& snapshot, const Links& links,
                                        const HasSuperseded& has_superseded) {
    std::map<NoteId, Gain> gains;
    for (const auto& hit : strong_hits) {
        if (hit.superseded) continue;
        const NoteKind kind = snapshot.row(hit.note).kind;
        const auto targets = targets_of(hit.note, snapshot, links);
        const auto newest = newest_source(targets, snapshot);
        for (const NoteId id : targets)
            if (kind != NoteKind::digest || snapshot.row(id).kind != NoteKind::daily || id == newest)
                gains[id].bonus = std::max(gains[id].bonus, link_share * hit.weight / best_weight);
        if (kind != NoteKind::daily) continue;

        // Its digest goes before it. So does the note that corrected it, if the digest has what it says as superseded.
        const float weight = same_match * hit.weight;
        const float total = hit.score + link_share;
        for (const NoteId digest : snapshot.notes_with(link_term(link_key(snapshot.path(hit.note))))) {
            if (snapshot.row(digest).kind != NoteKind::digest) continue;
            gains[digest].leads.push_back({weight, total * 1.04F});
            if (!has_superseded(digest, weight)) continue;
            if (const auto later = newest_source(targets_of(digest, snapshot, links), snapshot);
                later && later != hit.note)
                gains[*later].leads.push_back({weight, total * 1.02F});
        }
    }
    return gains;
}

}  // namespace reme
