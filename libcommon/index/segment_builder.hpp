#pragma once
#include <string>
#include <vector>

#include <unordered_map>
#include "index/analysis.hpp"
#include "index/segment_writer.hpp"
#include "index/string_table.hpp"
#include "text/languages.hpp"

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

    struct Token {
        std::uint32_t last_text = 0;  // in which it was counted for the language
        std::uint32_t signs_end = 0;  // into signs_
        std::uint32_t terms_end = 0;  // into expansions_
    };

    // Into scratch_, and their numbers into numbers_.
    LanguageGuess read_tokens(std::string_view text);

    // These return the length that they add.
    std::uint32_t add_text(std::string_view text, std::uint32_t slot);
    std::uint32_t add_term(std::uint32_t term, std::uint32_t slot);

    void add_stems_of_text(Languages languages, std::uint32_t slot);
    std::uint32_t token_number(std::string_view token);  // from 1
    std::uint32_t term_number(std::string_view term);

    SegmentWriter writer_;
    std::size_t text_bytes_ = 0;
    StringTable tokens_;
    std::vector<Token> token_rows_{Token{}};
    std::vector<LanguageSigns> signs_;
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> stems_;  // by token and languages
    std::uint32_t texts_ = 0;
    Languages languages_;  // of the note's last text
    std::vector<std::uint32_t> expansions_;
    StringTable term_texts_;
    std::vector<Term> terms_;
    std::vector<PostingList> postings_;
    std::vector<std::string_view> scratch_;
    std::vector<std::uint32_t> numbers_;
};

}  // namespace reme
