#pragma once
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "index/segment.hpp"

namespace reme {

// A segment, less the notes that have since changed or gone.
struct Part {
    std::shared_ptr<const Segment> segment;
    std::string file;                 // its name in the index's folder; empty if it is only in memory
    std::vector<std::uint32_t> dead;  // sorted

    bool is_live(std::uint32_t note) const { return !std::binary_search(dead.begin(), dead.end(), note); }
    std::size_t live_count() const { return segment->note_count() - dead.size(); }
};

struct NoteId {
    std::uint32_t part = 0;
    std::uint32_t note = 0;

    auto operator<=>(const NoteId&) const = default;
};

struct IndexTotals {
    std::size_t notes = 0;
    std::size_t passages = 0;
    std::uint64_t length = 0;
};

// The index at one moment. Nothing that it answers depends on how the notes are spread over its parts.
struct Snapshot {
    std::vector<Part> parts;
    std::uint64_t stamp_sum = 0;  // of the live notes

    IndexTotals totals() const;
    Languages languages() const;
    std::vector<NoteId> all_notes() const;
    std::optional<NoteId> find(std::string_view path) const;
    std::vector<NoteId> notes_with(std::string_view term) const;

    std::string_view path(NoteId id) const { return parts[id.part].segment->path(id.note); }
    NoteDetails details(NoteId id) const { return decode_details(parts[id.part].segment->detail_bytes(id.note)); }
    const NoteRow& row(NoteId id) const { return parts[id.part].segment->note_and_next(id.note)[0]; }
};

}  // namespace reme
