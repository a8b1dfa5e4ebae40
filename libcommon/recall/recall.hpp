#pragma once
#include "recall/context.hpp"

namespace reme {

// The rules and the passages that bear on the prompt; empty if none does.
std::string recall(const HostLink& link, const ConversationContext& conversation, const std::string& prompt,
                   const Clock& clock);

// For the output of a command that has failed: what worked when it had that error before.
std::string recall_for_failure(const HostLink& link, const ConversationContext& conversation, std::string_view output,
                               const Clock& clock);

}  // namespace reme
