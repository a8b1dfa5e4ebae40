#pragma once
#include <string>

#include "review/decisions.hpp"
#include "review/provenance.hpp"

// The text ends in a newline, and has no control characters but our own colours.

namespace reme {

// One line; for a held change, a second one with the reason.
std::string format_entry(const Entry& entry, const Clock& clock, bool colour);

// With its evidence and a word diff.
std::string format_in_full(const Entry& entry, const Past& past, bool colour);

std::string format_provenance(const Provenance& provenance, const Clock& clock, bool colour);
std::string format_decision(const Decision& decision);

Value entry_record(const Entry& entry, const Clock& clock);

// With the diff too.
Value full_entry_record(const Entry& entry, const Past& past);

// For each note that it changed, the lines as compare_words gives them.
Value word_records(const Entry& entry, const Past& past);

Value origin_record(const Provenance& provenance, const Origin& origin, const Clock& clock);
Value decision_record(const Decision& decision);

}  // namespace reme
