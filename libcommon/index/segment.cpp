#include "index/segment.hpp"

#include <atomic>
#include <map>
#include <mutex>

#include "base/hash.hpp"
#include "base/platform.hpp"

namespace reme {
namespace {

// The first number below `count` for which `after` holds, or `count`.
template <typename After>
std::size_t first_where(std::size_t count, After after) {
    std::size_t low = 0;
    while (low < count) {
        const std::size_t middle = low + (count - low) / 2;
        if (after(middle))
            count = middle;
        else
            low = middle + 1;
    }
    return low;
}

}  // namespace

std::shared_ptr<const Segment> Segment::from_file(const std::string& file) {
    static std::mutex mutex;
    static std::map<std::string, std::pair<std::int64_t, std::shared_ptr<const Segment>>> mapped;
    const std::int64_t stamp = file_times(file).changed;
    const std::lock_guard lock{mutex};
    if (const auto known = mapped.find(file); known != mapped.end() && known->second.first == stamp)
        return known->second.second;
    std::erase_if(mapped, [&](const auto& entry) { return entry.first == file || !exists(entry.first); });

    std::shared_ptr<Segment> segment{new Segment};
    try {
        segment->file_.emplace(file);
    } catch (const Error&) {
        throw DamagedIndex{};
    }
    segment->open(segment->file_->bytes());
    // A write in the same tick of the clock would leave the stamp as it is.
    if (stamp < file_clock_nanoseconds()) mapped[file] = {stamp, segment};
    return segment;
}

std::shared_ptr<const Segment> Segment::from_memory(std::string bytes) {
    std::shared_ptr<Segment> segment{new Segment};
    segment->memory_ = std::move(bytes);
    segment->open(segment->memory_);
    return segment;
}

void Segment::open(std::string_view bytes) {
    if (bytes.size() < sizeof header_) throw DamagedIndex{};
    bytes_ = bytes;
    std::memcpy(&header_, bytes.data(), sizeof header_);
    const std::size_t pages = (header_.body_size + checked_page_bytes - 1) / checked_page_bytes;
    if (header_.checksum != hash_bytes(bytes.substr(0, sizeof header_).substr(sizeof header_.checksum)) ||
        header_.format != index_format || header_.body_size > bytes.size() ||
        bytes.size() != sizeof header_ + header_.body_size + pages * sizeof(std::uint64_t))
        throw DamagedIndex{};
    for (const auto& [offset, size] : header_.sections)
        if (offset % 8 != 0 || offset > header_.body_size || size > header_.body_size - offset) throw DamagedIndex{};
    if (extent(Section::notes).size != (note_count() + std::size_t{1}) * sizeof(NoteRow) ||
        extent(Section::passage_keys).size != passage_count() * sizeof(std::uint64_t) ||
        extent(Section::block_offsets).size < sizeof(std::uint32_t))
        throw DamagedIndex{};
    checked_.resize(pages);
}

std::string_view Segment::read(Section section, std::uint64_t offset, std::uint64_t size) const {
    if (offset > extent(section).size || size > extent(section).size - offset) throw DamagedIndex{};
    offset += extent(section).offset;
    const auto body = bytes_.substr(sizeof header_, header_.body_size);
    for (auto page = offset / checked_page_bytes; page * checked_page_bytes < offset + size; ++page) {
        const std::atomic_ref checked{checked_[page]};
        if (checked.load(std::memory_order_relaxed) != 0) continue;
        std::uint64_t expected = 0;
        std::memcpy(&expected, body.data() + body.size() + page * sizeof expected, sizeof expected);
        if (hash_bytes(body.substr(page * checked_page_bytes, checked_page_bytes)) != expected) throw DamagedIndex{};
        checked.store(1, std::memory_order_relaxed);
    }
    return body.substr(offset, size);
}

std::string_view Segment::item(Section offsets, Section section, std::size_t number) const {
    std::uint32_t bounds[2];
    std::memcpy(bounds, read(offsets, number * sizeof bounds[0], sizeof bounds).data(), sizeof bounds);
    return read(section, bounds[0], bounds[1] - bounds[0]);
}

std::uint32_t Segment::note_count() const {
    return static_cast<std::uint32_t>(extent(Section::stamps).size / sizeof(std::uint64_t));
}

std::uint32_t Segment::passage_count() const {
    return static_cast<std::uint32_t>(extent(Section::passages).size / sizeof(PassageRow));
}

std::span<const NoteRow> Segment::note_and_next(std::uint32_t note) const {
    return {reinterpret_cast<const NoteRow*>(read(Section::notes, note * sizeof(NoteRow), 2 * sizeof(NoteRow)).data()),
            2};
}

PassageRange Segment::passage_range(std::uint32_t note) const {
    const auto bounds = note_and_next(note);
    const std::size_t first = bounds[0].first_passage;
    const std::size_t end = bounds[1].first_passage;
    if (first > end || end > passage_count()) throw DamagedIndex{};
    return {first, end - first};
}

std::string_view Segment::detail_bytes(std::uint32_t note) const {
    return item(Section::detail_offsets, Section::details, note);
}

std::optional<std::uint32_t> Segment::find_note(std::string_view wanted) const {
    const auto note = static_cast<std::uint32_t>(
        first_where(note_count(), [&](std::size_t i) { return path(static_cast<std::uint32_t>(i)) >= wanted; }));
    if (note == note_count() || path(note) != wanted) return std::nullopt;
    return note;
}

std::size_t Segment::term_count() const {
    const std::size_t blocks = block_count();
    return blocks == 0 ? 0 : (blocks - 1) * block(0).size() + block(blocks - 1).size();
}

std::size_t Segment::block_count() const { return extent(Section::block_offsets).size / sizeof(std::uint32_t) - 1; }

template <typename Visit>
void Segment::scan_block(std::size_t number, Visit wants_more) const {
    ByteReader reader{item(Section::block_offsets, Section::dictionary, number)};
    TermEntry entry;
    entry.postings.offset = reader.number();
    while (!reader.done()) {
        const auto shared = reader.number();
        if (shared > entry.term.size()) throw DamagedIndex{};
        entry.term.resize(shared);
        entry.term += reader.text();
        entry.notes = reader.small_number();
        entry.passages = reader.small_number();
        entry.postings = {entry.postings.offset + entry.postings.size, reader.number()};
        if (!wants_more(entry)) return;
    }
}

std::vector<TermEntry> Segment::block(std::size_t number) const {
    std::vector<TermEntry> entries;
    scan_block(number, [&](const TermEntry& entry) {
        entries.push_back(entry);
        return true;
    });
    return entries;
}

std::size_t Segment::block_for(std::string_view term) const {
    const std::size_t after = first_where(block_count(), [&](std::size_t number) {
        ByteReader reader{item(Section::block_offsets, Section::dictionary, number)};
        reader.number();  // where its postings start
        reader.number();  // its first term shares nothing
        return reader.text() > term;
    });
    return after == 0 ? 0 : after - 1;
}

std::optional<TermEntry> Segment::find_term(std::string_view term) const {
    std::optional<TermEntry> found;
    if (block_count() == 0) return found;
    scan_block(block_for(term), [&](const TermEntry& entry) {
        if (entry.term == term) found = entry;
        return entry.term < term;
    });
    return found;
}

std::string_view Segment::postings(const TermEntry& entry) const {
    return read(Section::postings, entry.postings.offset, entry.postings.size);
}

void Segment::check() const {
    for (std::size_t i = 0; i < std::size(header_.sections); ++i)
        read(static_cast<Section>(i), 0, header_.sections[i].size);
}

}  // namespace reme
