#pragma once
#include "workspace/wikilink.hpp"

namespace reme {

// A note's body without what Obsidian adds to GitHub's Markdown. Every line stays where it was. A wikilink has become a
// link to "wikilink:N", a formula one to "formula:N", and a highlight <mark>. Comments and blocks' ids are gone.
struct PlainMarkdown {
    struct Formula {
        std::string tex;
        bool is_display = false;
    };

    std::string text;
    std::vector<Link> links;
    std::vector<Formula> formulas;
};

PlainMarkdown without_dialect(std::string_view note);

// The section under a heading, or the block with an id such as ^a1. The whole note for no anchor; empty for a wrong
// one.
std::string_view part_of_note(std::string_view note, std::string_view anchor);

}  // namespace reme
