#include "index/merge.hpp"

#include "index/segment_writer.hpp"

namespace reme {
namespace {

constexpr std::size_t max_small_parts = 8;
constexpr std::size_t large_part_bytes = 8 << 20;  // never merged for being one of many, which bounds a merge's time
constexpr std::uint32_t dropped = ~0U;

// Reads a segment's dictionary in order.
class TermCursor {
public:
    explicit TermCursor(const Segment& segment) : segment_{&segment} { load(); }

    const TermEntry* current() const { return at_ < entries_.size() ? &entries_[at_] : nullptr; }

    void advance() {
        if (++at_ == entries_.size()) load();
    }

private:
    void load() {
        if (next_block_ == segment_->block_count()) return;
        entries_ = segment_->block(next_block_++);
        at_ = 0;
    }

    const Segment* segment_;
    std::size_t next_block_ = 0;
    std::vector<TermEntry> entries_;
    std::size_t at_ = 0;
};

// Returns each note's new number, part by part.
std::vector<std::vector<std::uint32_t>> copy_notes(const Snapshot& snapshot, SegmentWriter& writer) {
    std::vector<std::vector<std::uint32_t>> numbers;
    numbers.reserve(snapshot.parts.size());
    for (const auto& part : snapshot.parts) numbers.emplace_back(part.segment->note_count(), dropped);
    auto ids = snapshot.all_notes();
    std::sort(ids.begin(), ids.end(), [&](NoteId a, NoteId b) { return snapshot.path(a) < snapshot.path(b); });
    for (const NoteId id : ids) {
        const Segment& segment = *snapshot.parts[id.part].segment;
        const auto [first, count] = segment.passage_range(id.note);
        numbers[id.part][id.note] = writer.add_note(snapshot.row(id), segment.passages().subspan(first, count),
                                                    segment.passage_keys().subspan(first, count),
                                                    segment.stamps()[id.note], segment.detail_bytes(id.note));
    }
    return numbers;
}

}  // namespace

std::vector<Part> take_parts_to_merge(std::vector<Part>& parts) {
    std::erase_if(parts, [](const Part& part) { return part.live_count() == 0; });
    std::sort(parts.begin(), parts.end(),
              [](const Part& a, const Part& b) { return a.segment->size() < b.segment->size(); });
    const bool piled_up = parts.size() > max_small_parts && parts[max_small_parts].segment->size() < large_part_bytes;

    // A part joins only others of about its size, so each note is copied a logarithmic number of times.
    std::vector<Part> taken;
    std::vector<Part> kept;
    std::size_t bytes = 0;
    for (auto& part : parts) {
        const std::size_t size = part.segment->size();
        const bool small = piled_up && size < large_part_bytes && (taken.size() < 2 || size <= bytes);
        if (small) bytes += size;
        (small || part.dead.size() > part.live_count() ? taken : kept).push_back(std::move(part));
    }
    parts = std::move(kept);
    return taken;
}

std::string merge_parts(const std::vector<Part>& parts) {
    SegmentWriter writer;
    const auto numbers = copy_notes({parts}, writer);
    std::vector<TermCursor> cursors;
    cursors.reserve(parts.size());
    for (const auto& part : parts) cursors.emplace_back(*part.segment);

    for (std::vector<Posting> postings;; postings.clear()) {
        const TermEntry* least = nullptr;
        for (const auto& cursor : cursors)
            if (const auto* entry = cursor.current();
                entry != nullptr && (least == nullptr || entry->term < least->term))
                least = entry;
        if (least == nullptr) return std::move(writer).finish();

        const std::string term = least->term;
        for (std::size_t i = 0; i < cursors.size(); ++i) {
            if (cursors[i].current() == nullptr || cursors[i].current()->term != term) continue;
            const auto before = static_cast<std::ptrdiff_t>(postings.size());
            for_each_posting(parts[i].segment->postings(*cursors[i].current()), [&](const Posting& posting) {
                if (posting.note >= numbers[i].size()) throw DamagedIndex{};
                if (const auto note = numbers[i][posting.note]; note != dropped)
                    postings.push_back({note, posting.slot, posting.count});
            });
            std::inplace_merge(postings.begin(), postings.begin() + before, postings.end(),
                               [](const Posting& a, const Posting& b) { return a.note < b.note; });
            cursors[i].advance();
        }
        PostingList list;
        for (const auto& posting : postings) list.add(posting);
        if (!postings.empty()) writer.add_term(term, list);
    }
}

}  // namespace reme
