#pragma once
#include "recall/context.hpp"
#include "search/search.hpp"

namespace reme {

// The lines of a hit's text that say something: no heading, source or earlier question. Of a long text, those from the
// first that bears on the query.
Strings lines_worth_telling(std::string_view text, std::string_view query);

// What a hit must be to be given.
enum class Standard : std::uint8_t {
    settled,     // for a chore: a statement, and never what was only said along the way
    same_error,  // that, or talk that has the error which the query is
    close,       // it shares enough words with the query
    lenient,     // for a question that the memory has something on: the search's ranking decides
};

// What a hit has to tell that stands, bears on the query and has not been shown. It has no lines if nothing does.
Quotation quotation_from(Hit hit, std::string_view query, Standard standard, const Workspace& workspace,
                         const AlreadyShown& shown);

// Drops an agent's remarks on what it is about to do, and all but the best passages of a long plan or paste.
void thin_out_work(std::vector<Hit>& hits);

}  // namespace reme
