#pragma once
#include "recall/context.hpp"

namespace reme {

// Where a conversation takes place.
struct ConversationContext {
    std::string id;  // the host's
    std::string project;
};

// The block of passages that bear on the prompt; empty if none does.
std::string recall(const HostLink& link, const ConversationContext& conversation, const std::string& prompt,
                   const Clock& clock);

}  // namespace reme
