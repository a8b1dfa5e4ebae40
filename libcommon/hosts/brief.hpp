#pragma once
#include "hosts/recall.hpp"

namespace reme {

// The block that opens a conversation: standing preferences, the project's procedures, and how much awaits review.
std::string brief(const HostLink& link, const Setting& setting, const Clock& clock);

// The day of a digest note's latest source, or else of its file.
Date last_confirmed(const Workspace& workspace, const std::string& path);

}  // namespace reme
