#pragma once
#include <optional>
#include <string>
#include <vector>

#include "index/refresh.hpp"
#include "search/filter.hpp"
#include "search/hit.hpp"
#include "search/ranking.hpp"
#include "vectors/embedding.hpp"

namespace reme {

struct SearchRequest {
    std::string query;
    std::size_t limit = 5;
    double min_score = 0;
    Filter filter;
    bool one_for_each_note = false;
    std::size_t max_links = 10;  // in each direction
    Freshness freshness = Freshness::refresh;
    std::optional<std::size_t> budget;  // for the hits' text, in bytes
    std::vector<Area> areas;            // none for notes, and the others where notes have no good hit
    std::optional<Date> today;          // from which "last week" is counted, and by which a rule has lapsed
    std::optional<Embedder> embedder;
    std::optional<StatementTable> statements;  // without it only the digest's own Superseded lines are marked
    bool trusts_assistant = false;             // its words weigh as much as the user's, as when it reports its own work
};

struct SearchResult {
    std::vector<Hit> hits;  // best first
    Strings terms;          // that were looked for and exist
};

SearchResult search(const Workspace& workspace, const SearchRequest& request, const Observer& observer);

// For several searches within one with_index.
SearchResult search(Index& index, const Workspace& workspace, const SearchRequest& request);

}  // namespace reme
