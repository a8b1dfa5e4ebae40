#pragma once
#include <string>

#include "base/value.hpp"
#include "search/search.hpp"

namespace reme {

struct HitStyle {
    bool explain = false;
    bool colour = false;                     // with the terminal's codes, and no others
    std::optional<std::string> own_project;  // with it, the hits of other projects name theirs
};

// For people and agents. A note's links are listed with its first hit alone.
std::string format_hits(const SearchResult& result, const HitStyle& style = {});

// The hit's text, with a mark in brackets after any words that do not stand.
std::string marked_text(const Hit& hit);
Value outdated_records(const Hit& hit);

// The lines that follow a hit.
std::string format_links(const Hit& hit);

// Each hit's note, by its name and description.
std::string format_nodes(const SearchResult& result);

Value hit_record(const Hit& hit, const HitStyle& style = {});

struct MarkedPiece {
    std::string_view text;
    bool matches = false;
};

// The text cut around the words that have one of these terms.
std::vector<MarkedPiece> mark_matches(std::string_view text, const std::vector<WordForms>& wanted);

}  // namespace reme
