#pragma once
#include "recall/context.hpp"

namespace reme {

// What opens a conversation: the rules, where the work was left, preferences, procedures, and how much awaits review.
std::string brief(const HostLink& link, const ConversationContext& conversation, const Clock& clock);

// The rules alone.
std::string brief_for_subagent(const HostLink& link, const ConversationContext& conversation, const Clock& clock);

}  // namespace reme
