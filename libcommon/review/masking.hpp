#pragma once
#include <string>

#include "dialog/forgotten.hpp"
#include "review/entries.hpp"

namespace reme {

// Commits that were shared, or that ReMe may not rewrite, still hold what has been forgotten. These keep it from view.

void mask_entry(Entry& entry, const Forgotten& forgotten, const Workspace& workspace);

// An old version of a digest note. Empty if all that it said is forgotten. A line that the note has today stays.
std::string masked_note(const std::string& path, const std::string& text, const Forgotten& forgotten,
                        const Workspace& workspace);

}  // namespace reme
