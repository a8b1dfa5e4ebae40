#pragma once
#include "hosts/recall.hpp"

namespace reme {

// The block that opens a conversation: standing preferences, the project's procedures, and how much awaits review.
std::string brief(const HostLink& link, const Setting& setting, const Clock& clock);

}  // namespace reme
