#pragma once
#include <string>
#include <vector>

#include "index/analysis.hpp"
#include "index/segment_writer.hpp"
#include "index/string_table.hpp"

namespace reme {

// Inverts notes into a segment, in memory.
class SegmentBuilder {
public:
    // Notes come in the order of their paths.
    void add(const AnalysedNote& note, std::uint64_t stamp);

    bool empty() const { return writer_.note_count() == 0; }

    // Whether it is time to start another segment, to bound memory.
    bool full() const;

    std::string finish() &&;

private:
    struct Term {
        Posting pending;  // still being counted
        bool is_stop = false;
    };

    // These return the length that they add.
    std::uint32_t add_text(std::string_view text, std::uint32_t slot);
    std::uint32_t add_term(std::uint32_t term, std::uint32_t slot);

    std::uint32_t term_number(std::string_view term);

    SegmentWriter writer_;
    std::size_t text_bytes_ = 0;
    StringTable tokens_;
    std::vector<std::uint32_t> expansion_ends_{0};  // for each token, into expansions_
    std::vector<std::uint32_t> expansions_;
    StringTable term_texts_;
    std::vector<Term> terms_;
    std::vector<PostingList> postings_;
    std::vector<std::string_view> scratch_;
};

}  // namespace reme
