#pragma once
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "index/bytes.hpp"
#include "index/details.hpp"
#include "index/format.hpp"
#include "text/languages.hpp"

namespace reme {

struct TermEntry {
    std::string term;
    std::uint32_t notes = 0;  // that hold the term, deleted ones too
    std::uint32_t passages = 0;
    Extent postings;
};

// A note's places in passages() and passage_keys().
struct PassageRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

// An immutable part of the index. Each page is checked the first time that it is read, so a query pays only for what
// it touches; any method may throw DamagedIndex. Threads may share one.
class Segment {
public:
    // A file that is open already, and has not changed, is not mapped and checked again.
    static std::shared_ptr<const Segment> from_file(const std::string& file);
    static std::shared_ptr<const Segment> from_memory(std::string bytes);

    std::size_t size() const { return bytes_.size(); }
    std::uint32_t note_count() const;
    std::uint32_t passage_count() const;
    std::uint64_t total_length() const { return header_.total_length; }
    Languages languages() const { return Languages{static_cast<std::uint32_t>(header_.languages)}; }

    std::span<const NoteRow> notes() const { return rows<NoteRow>(Section::notes); }  // and the closing row
    std::span<const PassageRow> passages() const { return rows<PassageRow>(Section::passages); }
    std::span<const std::uint64_t> passage_keys() const { return rows<std::uint64_t>(Section::passage_keys); }
    std::span<const std::uint64_t> stamps() const { return rows<std::uint64_t>(Section::stamps); }

    // One note's row and the next, without reading the others.
    std::span<const NoteRow> note_and_next(std::uint32_t note) const;
    PassageRange passage_range(std::uint32_t note) const;

    std::string_view detail_bytes(std::uint32_t note) const;
    std::string_view path(std::uint32_t note) const { return decode_path(detail_bytes(note)); }
    std::optional<std::uint32_t> find_note(std::string_view path) const;

    std::optional<TermEntry> find_term(std::string_view term) const;
    std::string_view postings(const TermEntry& entry) const;

    // The dictionary, block by block.
    std::size_t term_count() const;
    std::size_t block_count() const;
    std::vector<TermEntry> block(std::size_t number) const;

    // Reads every page.
    void check() const;

private:
    Segment() = default;
    void open(std::string_view bytes);
    const Extent& extent(Section section) const { return header_.sections[static_cast<std::size_t>(section)]; }
    std::string_view read(Section section, std::uint64_t offset, std::uint64_t size) const;

    // The last block that starts at or before the term.
    std::size_t block_for(std::string_view term) const;

    template <typename Visit>
    void scan_block(std::size_t number, Visit wants_more) const;

    // The item of `section` that a table of offsets points to.
    std::string_view item(Section offsets, Section section, std::size_t number) const;

    template <typename Row>
    std::span<const Row> rows(Section section) const {
        const auto bytes = read(section, 0, extent(section).size);
        return {reinterpret_cast<const Row*>(bytes.data()), bytes.size() / sizeof(Row)};
    }

    std::optional<MappedFile> file_;
    std::string memory_;
    std::string_view bytes_;
    SegmentHeader header_;
    mutable std::vector<std::uint8_t> checked_;  // for each page
};

}  // namespace reme
