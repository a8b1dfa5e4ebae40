#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "index/snapshot.hpp"
#include "text/dates.hpp"
#include "text/tokens.hpp"

namespace reme {

struct QueryTerm {
    WordForms word;
    float passage_weight = 0;  // its rarity among passages
    float note_weight = 0;     // and among notes

    // For each part of the snapshot. Where the part has several of the word's terms, their postings are merged.
    std::vector<std::optional<TermEntry>> entries;
    Strings merged;

    std::string_view postings_in(const Snapshot& snapshot, std::size_t part) const;
};

// With no weights.
QueryTerm look_up(const Snapshot& snapshot, WordForms word);

// A query's words, weighed against one snapshot.
struct Query {
    std::vector<QueryTerm> terms;
    Languages languages;            // of their stems
    float total_weight = 0;         // of its terms, those that match nothing included
    std::vector<Period> periods;    // that it names
    bool asks_about_past = false;   // "what did", "where was"
    std::vector<NoteId> namesakes;  // notes whose file's name is the whole query
};

// The text is plain words, never syntax. Stop words count only if there is nothing else, and a word that matches
// nothing stands for the commonest one that is a slip of the finger away.
enum class Typos : std::uint8_t { mend, keep };
Query prepare_query(const Snapshot& snapshot, std::string_view text, std::optional<Date> today,
                    Typos typos = Typos::mend);

}  // namespace reme
