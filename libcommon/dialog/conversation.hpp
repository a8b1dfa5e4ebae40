#pragma once
#include "dialog/message.hpp"
#include "workspace/places.hpp"

// What the readers of transcripts and of exports share.

namespace reme {

// What was said in one conversation, in one folder.
struct Conversation {
    std::string session;
    Place place;  // in which the host ran, if it is known
    std::vector<Message> messages;
};

// As try_parse_json, for what programs write: a text may be cut inside a character.
std::optional<Value> parse_leniently(std::string_view text);

// Quotes inside a JSON string are escaped, so a quoted word that is found in a line is a key or a whole value.
bool holds(std::string_view line, std::string_view word);

// A text, or the blocks of text in a list.
std::string text_in(const Value& content);

// A session's id from a host's, which may be any text.
std::string session_named(std::string_view prefix, std::string_view id);

// Nothing if no words are left of it. A time that cannot be read counts as none.
std::optional<Message> spoken_message(Role role, const std::string& id, const Value& content, const Value& time,
                                      const Clock& clock);

}  // namespace reme
