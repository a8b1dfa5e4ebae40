#pragma once
#include "dialog/message.hpp"

// What a user says about the record itself.

namespace reme {

// Applies "don't remember this" to a batch that follows the stored messages. A mark stands for the prompt, and its
// replies go. After "don't remember this conversation" all that follows goes.
void keep_off_record(std::vector<Message>& batch, const std::vector<Message>& stored);

// Whether a stored prompt is a bare "forget that", which takes back the exchange before it.
bool takes_back_last(std::string_view prompt);

// Whether it asks to have something forgotten, in any words that name forgetting.
bool asks_to_forget(std::string_view prompt);

// That, or it says that something no longer holds.
bool withdraws_something(std::string_view prompt);

}  // namespace reme
