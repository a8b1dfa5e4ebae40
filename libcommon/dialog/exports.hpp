#pragma once
#include "dialog/conversation.hpp"

namespace reme {

// The visible thread of one conversation in an export of ChatGPT or claude.ai; nothing for a record of another kind.
// One that the user has kept out of ChatGPT's memory has no messages.
std::optional<Conversation> read_exported(const Value& record, const Clock& clock);

}  // namespace reme
