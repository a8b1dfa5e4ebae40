#pragma once

#include <span>

#include "dialog/message.hpp"
#include "remarks/remarks.hpp"

namespace reme {

// Whose words a conversation's are. The role `user` does not tell: people paste, and hosts speak in their name.

// Without what a host, an editor or another agent put in the user's mouth. Empty if nothing else is there.
std::string without_machinery(const std::string& text);

// Finds the speakers' names, and empties the turns that the user has taken back by rewinding.
void settle_speakers(std::vector<Message>& messages);

// The messages that are not empty, and of the deeds only repairs, cut where the voice changes. What the user brought in
// has Role::pasted. The host's marks decide first, and then the text's shape; where it is unsure where such text ends,
// it runs to the end.
std::vector<Message> by_voice(std::span<const Message> messages);

// Those pieces of a dialog that the user typed, and has not taken back.
std::vector<Message> typed_pieces(std::vector<Message> messages);

bool are_among_people(std::span<const Message> messages);

// One for each of the messages that by_voice gave. What was brought in says nothing.
std::vector<Turn> turns_of(std::span<const Message> messages, bool among_people);

}  // namespace reme
