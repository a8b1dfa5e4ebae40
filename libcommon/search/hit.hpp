#pragma once

#include "search/ranking.hpp"
#include "statements/status.hpp"
#include "workspace/speaker.hpp"

namespace reme {

// Words of a hit that no longer stand, or never did.
struct Outdated {
    std::size_t row = 0;  // which line of the hit's text, from 0
    std::string words;    // a sentence of it, or in a digest note all of it
    Standing standing;
};

struct Hit {
    std::string path;
    LineRange lines;
    std::string text;
    std::string name;
    std::string description;
    std::optional<Date> date;  // in a digest note, that of its newest line
    double score = 0;
    double keyword = 0;
    std::optional<double> vector;  // its cosine with the query
    float likeness = 0;            // the same, on a scale from 0 to 1 for every model
    Signals signals;
    std::vector<Neighbour> outlinks;
    std::vector<Neighbour> inlinks;
    std::string project;
    std::string place;  // in a document: "page 3" or "sheet Costs"
    NoteKind note_kind = NoteKind::plain;
    std::uint32_t passage = 0;  // its number within the note
    PassageKind kind = PassageKind::text;
    std::vector<Outdated> outdated;
    std::vector<std::optional<Date>> row_days;  // in a digest note, for each line of the text

    // The file's line for a line of the text. All the text of a message is on one.
    std::uint32_t line_of(std::size_t row) const {
        return std::min(lines.first + static_cast<std::uint32_t>(row), lines.last);
    }
};

struct HitSentence {
    std::size_t row = 0;
    std::string_view text;  // points into the hit, and has no list marker or speaker's label
    Speaker speaker;
};

// All but headings. Each line of a digest note is one.
std::vector<HitSentence> sentences_of(const Hit& hit);

// The hit with only these lines of its text, less blank ones at either end.
Hit part_of(const Hit& hit, std::size_t first_row, std::size_t end_row);

// Cuts the hit down to the whole lines, from the one with the most of the words, that fit. With `insist`, part of a
// line will do. False if nothing is left.
bool cut_to_fit(Hit& hit, std::size_t bytes, const std::vector<WordForms>& words, bool insist);

// Takes out the words that do not stand. Its lines stay as they were, so the text is no longer exact. False if it says
// nothing more, or if it is an earlier prompt.
bool keep_only_current(Hit& hit);

}  // namespace reme
