#pragma once
#include <cstdint>
#include <string_view>
#include <vector>

#include "workspace/frontmatter.hpp"

namespace reme {

// A heading, a paragraph (in a list or a quote too), a piece of code or HTML, or a rule.
struct Block {
    enum class Kind : std::uint8_t { paragraph, heading, code, html, rule };

    Kind kind = Kind::paragraph;
    int level = 0;  // of a heading
    bool in_list = false;
    std::uint32_t first_line = 0;  // from 1, counting the frontmatter
    std::uint32_t last_line = 0;
    std::string_view text;  // those lines whole, without the last newline

    // A heading's words.
    std::string_view title() const;
};

// The views point into the note's text.
struct Document {
    Frontmatter frontmatter;
    std::vector<Block> blocks;  // in order; each line of the body that is not blank is in exactly one
};

// Whether it has so many lines and marks that its tree would not fit in memory.
bool is_too_dense(std::string_view markdown);

// The text, unparsed, as a block of code that starts at this line.
Block as_one_block(std::string_view text, std::uint32_t first_line);

// The body of a note that is too dense is one block of code, and its frontmatter has that as its problem.
Document parse_document(std::string_view note, std::string_view path);

// The note's name: its frontmatter's name or title, else a leading top-level heading, else its file's stem.
std::string name_of(const Document& document, std::string_view path);

// The line without its indent and its list, quote or task marker.
std::string_view without_marker(std::string_view line);

enum class Wikilinks { escape, keep };

// Text that stays one inert line wherever it is put in a note: it opens no block, image, comment or HTML element.
std::string as_plain_line(std::string_view text, Wikilinks wikilinks = Wikilinks::escape);

}  // namespace reme
