#pragma once
#include <optional>
#include <string>
#include <vector>

#include "index/refresh.hpp"
#include "search/conditions.hpp"
#include "search/filter.hpp"
#include "search/hit.hpp"
#include "search/ranking.hpp"
#include "vectors/embedder.hpp"

namespace reme {

struct SearchRequest {
    std::string query;  // with none, the notes that the filter chooses are listed
    std::size_t limit = 5;
    double min_score = 0;
    Filter filter;
    Wording wording;
    bool one_for_each_note = false;
    std::size_t max_links = 10;  // in each direction
    Freshness freshness = Freshness::refresh;
    std::optional<std::size_t> budget;  // for the hits' text, in bytes
    std::vector<Area> areas;            // none for notes, and the others where notes have no good hit
    std::optional<Date> today;          // from which "last week" is counted, and by which a rule has lapsed
    std::optional<Embedder> embedder;
    std::optional<StatementTable> statements;  // without it only the digest's own Superseded lines are marked
    float convincing_likeness = 0;             // below it the meaning orders the hits, but does not raise their scores
    bool trusts_assistant = false;             // its words weigh as much as the user's, as when it reports its own work

    // What is looked for: the query and the phrases.
    std::string text() const;
};

struct SearchResult {
    std::vector<Hit> hits;         // best first
    std::vector<WordForms> words;  // that were looked for and exist
};

SearchResult search(const Workspace& workspace, SearchRequest request, const Observer& observer);

// For several searches within one with_index.
SearchResult search(Index& index, const Workspace& workspace, const SearchRequest& request);

}  // namespace reme
