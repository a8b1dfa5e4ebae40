#pragma once
#include <string>
#include <string_view>
#include <vector>

#include "workspace/markdown.hpp"

namespace reme {

// [[target#anchor|label]]. The views point into the text that was searched.
struct Wikilink {
    std::string_view whole;
    std::string_view target;
    std::string_view anchor;
    std::string_view label;

    // What a reader sees: the label, else the target's stem.
    std::string_view shown() const;
};

struct TextPiece {
    std::string_view text;
    bool is_code = false;  // with its backticks
};

// A paragraph cut into code spans and what lies between them.
std::vector<TextPiece> code_spans_of(std::string_view paragraph);

// In order. Brackets in a code span, or never closed on their line, are plain text.
std::vector<Wikilink> find_wikilinks(std::string_view paragraph);

// The text with each link as a reader sees it.
std::string without_links(std::string_view paragraph);

struct Link {
    std::string target;
    std::string anchor;
    bool is_relative = false;  // a Markdown link, which starts from its note's folder

    // The path that it names from there.
    std::string beside(std::string_view source) const;

    bool operator==(const Link&) const = default;
};

// The wikilinks of the frontmatter and of the blocks that are not code, each once.
std::vector<Link> links_of(const Document& document);

}  // namespace reme
