#include "index/snapshot.hpp"

#include "index/postings.hpp"

namespace reme {

IndexTotals Snapshot::totals() const {
    IndexTotals totals;
    for (const auto& part : parts) {
        totals.notes += part.live_count();
        totals.passages += part.segment->passage_count();
        totals.length += part.segment->total_length();
        for (const auto note : part.dead) {
            const auto rows = part.segment->note_and_next(note);
            totals.passages -= rows[1].first_passage - rows[0].first_passage;
            totals.length -= rows[0].length;
        }
    }
    return totals;
}

Languages Snapshot::languages() const {
    Languages all;
    for (const auto& part : parts) all |= part.segment->languages();
    return all;
}

std::vector<NoteId> Snapshot::all_notes() const {
    std::vector<NoteId> ids;
    for (std::uint32_t part = 0; part < parts.size(); ++part)
        for (std::uint32_t note = 0; note < parts[part].segment->note_count(); ++note)
            if (parts[part].is_live(note)) ids.push_back({part, note});
    return ids;
}

std::optional<NoteId> Snapshot::find(std::string_view path) const {
    for (std::uint32_t part = 0; part < parts.size(); ++part)
        if (const auto note = parts[part].segment->find_note(path); note && parts[part].is_live(*note))
            return NoteId{part, *note};
    return std::nullopt;
}

std::vector<NoteId> Snapshot::notes_with(std::string_view term) const {
    std::vector<NoteId> ids;
    for (std::uint32_t part = 0; part < parts.size(); ++part) {
        const auto entry = parts[part].segment->find_term(term);
        if (!entry) continue;
        for_each_posting(parts[part].segment->postings(*entry), [&](const Posting& posting) {
            const NoteId id{part, posting.note};
            if ((ids.empty() || ids.back() != id) && parts[part].is_live(posting.note)) ids.push_back(id);
        });
    }
    return ids;
}

}  // namespace reme
