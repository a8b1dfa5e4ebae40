#pragma once
#include <set>
#include <string>
#include <vector>

#include "changes/check.hpp"

// A redo has a model dream the same daily notes again, without showing it what the extractive engine made of them.
// Once its changes are in, those statements are withdrawn. One that somebody has edited has another id, and stays.

namespace reme {

// Whether the extractive engine alone made the statement, from this source. What the user asked to have remembered is
// in their own words already.
bool is_redoable(const std::string& id, const std::string& path, const std::string& source, Draft& draft);

// What a model has made of a batch.
struct Redone {
    std::set<std::string> finished;  // blocks
    std::set<std::string> held;      // those of them with a change that is held for review

    // Statements that it wrote again, or was not asked about, each with its note or with none for any.
    std::set<std::pair<std::string, std::string>> kept;
};

// REDO changes for what was made from the finished blocks of these notes.
std::vector<Change> withdrawals(const std::vector<PendingNote>& notes, const Redone& redone, const std::string& model,
                                Draft& draft);

// For a redo without a model: REDO changes for all that was made from the new blocks of these notes. A line under
// Superseded goes too, and so is judged anew, unless what rightly replaced it is going to stay.
std::vector<Change> clearances(const std::vector<PendingNote>& notes, Draft& draft);

// The part of check_change for REDO.
CheckedChange check_redo(const Change& change, Draft& draft);

}  // namespace reme
