#pragma once
#include <set>
#include <string>
#include <vector>

#include "dream/check.hpp"

// A redo has a model dream the same daily notes again, without showing it what the extractive engine made of them.
// Once its changes are in, those statements are withdrawn. One that somebody has edited has another id, and stays.

namespace reme {

// Whether the extractive engine alone made the statement, from this source.
bool is_redoable(const std::string& id, const std::string& path, const std::string& source, Draft& draft);

// REDO changes for what was made from the finished blocks of these notes, but for statements in `kept`.
std::vector<Change> withdrawals(const std::vector<PendingNote>& notes, const std::set<std::string>& finished,
                                const std::set<std::string>& kept, const std::string& model, Draft& draft);

// The part of check_change for REDO.
CheckedChange check_redo(const Change& change, Draft& draft);

}  // namespace reme
