#pragma once
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "index/format.hpp"
#include "index/postings.hpp"
#include "text/languages.hpp"

namespace reme {

// Lays out a segment file. Notes come in the order of their paths, and terms in the order of their bytes.
class SegmentWriter {
public:
    // Returns the note's number.
    std::uint32_t add_note(NoteRow row, std::span<const PassageRow> passages, std::span<const std::uint64_t> keys,
                           std::uint64_t stamp, std::string_view details);
    void add_term(std::string_view term, const PostingList& postings);

    std::uint32_t note_count() const { return static_cast<std::uint32_t>(stamps_.size()); }

    std::string finish() &&;

private:
    std::vector<NoteRow> notes_;
    std::vector<PassageRow> passages_;
    std::vector<std::uint64_t> passage_keys_;
    std::vector<std::uint64_t> stamps_;
    std::vector<std::uint32_t> detail_offsets_;
    std::string details_;
    std::vector<std::uint32_t> block_offsets_;
    std::string dictionary_;
    std::string postings_;
    std::string last_term_;
    std::size_t term_count_ = 0;
    Languages languages_;
};

}  // namespace reme
