#pragma once
#include "recall/recall.hpp"

namespace reme {

// The block that opens a conversation: standing preferences, the project's procedures, and how much awaits review.
std::string brief(const HostLink& link, const ConversationContext& conversation, const Clock& clock);

}  // namespace reme
