#pragma once
#include "recall/context.hpp"
#include "search/search.hpp"
#include "statements/quotes.hpp"

namespace reme {

// The lines of a hit's text that say something: no heading, source or superseded statement, and no earlier prompt that
// only asked or ordered. Of a long text, those from the first that bears on the query.
Strings lines_worth_telling(std::string_view text, std::string_view query);

// Makes passages of a workspace's hits, without what has been withdrawn from the digest.
class HitFilter {
public:
    HitFilter(const Workspace& workspace, const AlreadyShown& shown) : workspace_{workspace}, shown_{shown} {}

    // With no lines if those that made it a hit are gone.
    Quotation sift(const Hit& hit, std::string_view query);

private:
    bool is_withdrawn(const std::string& line, const Hit& hit);

    const Workspace& workspace_;
    const AlreadyShown& shown_;
    std::optional<Withdrawn> withdrawn_;
};

}  // namespace reme
