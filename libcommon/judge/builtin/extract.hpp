#pragma once
#include <vector>

#include "changes/draft.hpp"
#include "changes/unit.hpp"

namespace reme {

// Sorts the sentences that last, from one day's notes of one project, by their subject. Each is its own evidence.
std::vector<Unit> extract_units(const std::vector<PendingNote>& notes, Draft& draft);

// The statement for a quote: its own words, and the day on which they were said if they depend on it.
std::string statement_for(const std::string& quote, const Source& source);

// The quote again.
std::string without_day_said(std::string_view statement);

}  // namespace reme
