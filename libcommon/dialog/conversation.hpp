#pragma once
#include "dialog/message.hpp"

// What the readers of transcripts and of exports share.

namespace reme {

// What was said in one conversation, in one folder.
struct Conversation {
    std::string session;
    std::string folder;  // in which the host ran, if it is known
    std::string remote;  // of its repository, if the host says
    std::vector<Message> messages;
};

// As try_parse_json, for what programs write: a text may be cut inside a character.
std::optional<Value> parse_leniently(std::string_view text);

// A session's id from a host's, which may be any text.
std::string session_named(std::string_view prefix, std::string_view id);

// Nothing if no words are left of it. A time that cannot be read counts as none.
std::optional<Message> spoken_message(Role role, const std::string& id, const Value& content, const Value& time,
                                      const Clock& clock);

}  // namespace reme
