#pragma once
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "changes/draft.hpp"

namespace reme {

// Throws an Error, which says what to put right, if the change must be refused. It is refused whole.
CheckedChange check_change(const Change& change, Draft& draft);

// An Error from `take` gains the number of its edit.
void for_each_edit(const Change& change, const std::function<void(const Edit&)>& take);

// Throws unless a change may write there.
void check_path(const std::string& path, const Workspace& workspace);

// A note with a name, a description and nothing else yet.
DigestNote new_note(const Change& change, const Workspace& workspace);

}  // namespace reme
