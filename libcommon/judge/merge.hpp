#pragma once
#include <optional>
#include <string>
#include <vector>

#include "changes/draft.hpp"
#include "changes/unit.hpp"

// MOVE changes that keep each subject to one note. The draft takes them into account.

namespace reme {

// The change that moves the statements to another note. Nothing if it does not pass the checks.
std::optional<Change> checked_move(Change change, const std::vector<DigestNote::Statement>& statements,
                                   const std::string& to, Draft& draft);

// Empties one note into another, or proposes that for review where their names and the evidence leave doubt. Nothing if
// it has been proposed before, or either note does not allow it.
std::optional<Change> merge_notes(const std::string& from, const std::string& into, const std::string& engine,
                                  Draft& draft, const std::vector<Evidence>& evidence = {});

// With another note of the same name. Without a model, also with that of the one person who has this first name.
std::optional<Change> merge_namesake(const std::string& path, const std::string& engine, Draft& draft);

}  // namespace reme
