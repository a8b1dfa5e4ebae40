#pragma once

#include "base/clock.hpp"
#include "statements/status.hpp"

namespace reme {

// A row of the statement table, as it is now.
struct ListedStatement {
    std::string id;
    std::string path;
    std::size_t line = 0;  // from 1; 0 if it is not in the note
    std::string text;      // or then its quote
    std::string project;
    std::optional<Date> day;
    StatementTraits traits;
    Standing standing;
    std::vector<std::pair<std::string, std::size_t>> sources;  // each with its line; 0 if that is not found
};

// Those of the digest notes at or under the paths, or of all, with those that were proposed for them and are not there.
std::vector<ListedStatement> list_statements(const Workspace& workspace, const Clock& clock, const Strings& under);

std::string format_statement(const ListedStatement& statement);
Value statement_record(const ListedStatement& statement);

}  // namespace reme
