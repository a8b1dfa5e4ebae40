#pragma once
#include <optional>
#include <string>
#include <vector>

#include "graph/links.hpp"
#include "index/refresh.hpp"
#include "search/filter.hpp"

namespace reme {

struct SearchRequest {
    std::string query;
    std::size_t limit = 5;
    double min_score = 0;
    Filter filter;
    bool one_for_each_note = false;
    std::size_t max_links = 10;  // in each direction
    Freshness freshness = Freshness::refresh;
};

struct Hit {
    std::string path;
    LineRange lines;
    std::string text;
    std::string name;
    std::string description;
    std::optional<Date> date;
    double score = 0;
    double keyword = 0;
    std::vector<Neighbour> outlinks;
    std::vector<Neighbour> inlinks;
};

// Best first.
std::vector<Hit> search(const Workspace& workspace, const SearchRequest& request, const Observer& observer);

}  // namespace reme
