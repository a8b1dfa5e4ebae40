#pragma once
#include "hosts/recall.hpp"

namespace reme {

// The block that opens a conversation: standing preferences, the project's procedures, and how much awaits review.
std::string brief(const HostLink& link, const Setting& setting, const Clock& clock);

// The day of a digest note's latest source, or else of its file.
Date last_confirmed(const Workspace& workspace, const std::string& path);

// The changes that are held for review, counted by their branches and without libgit2.
std::size_t count_held(const Workspace& workspace);

}  // namespace reme
