#pragma once

#include "judge/judge.hpp"

namespace reme {

// An id for splitting the note at about its present size, to mark as done; empty if the note is small enough.
std::string split_mark(const std::string& path, Draft& draft);

// The draft takes the changes into account. Lines that a person wrote stay.
std::vector<Change> split_note(const std::string& path, Judge& judge, Draft& draft);

}  // namespace reme
