#pragma once
#include "dialog/message.hpp"

// What a user says about the record itself.

namespace reme {

// Applies "don't remember this" to a batch that follows the stored messages. A mark stands for the prompt, and its
// replies go. After "don't remember this conversation" all that follows goes too.
void keep_off_record(std::vector<Message>& batch, const std::vector<Message>& stored);

// Whether a stored prompt is such a mark.
bool is_off_record(std::string_view prompt);

// How much of what came before it a stored prompt takes back, as "forget that" does the last exchange.
enum class TakenBack : std::uint8_t { nothing, last_turn, conversation };
TakenBack taken_back_by(std::string_view prompt);

// Whether it asks to have something forgotten, in any words that name forgetting.
bool asks_to_forget(std::string_view prompt);

// That, or it says that something no longer holds.
bool withdraws_something(std::string_view prompt);

}  // namespace reme
