#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "workspace/markdown.hpp"

namespace reme {

// `pasted` is for text that the user brought in. No stored message has it, but a line of a note may.
enum class Role : std::uint8_t { user, assistant, pasted };

inline const char* role_name(Role role) {
    return role == Role::user ? "user" : role == Role::pasted ? "pasted" : "assistant";
}

// Who said something. A note shows it as a label: "user: ", "assistant: ", "Maya: " or "Friday (assistant): ".
struct Speaker {
    Role role = Role::user;
    std::string name;  // empty for plain "user" and "assistant"

    std::string label() const;
    bool operator==(const Speaker&) const = default;
};

struct Speech {
    Speaker speaker;
    std::string_view text;  // after the label
};

// The label that the text starts with, after any list marker. "Note: " looks like one too: see speakers_of.
std::optional<Speech> leading_speaker(std::string_view text);

// Whether these are two or more people with names, rather than a user and an assistant.
bool are_people(const std::vector<Speaker>& speakers);

struct SpokenBlock {
    Speaker speaker;  // text with no label before it is the user's
    bool labelled = false;
    std::string_view text;  // the block without its label
};

// Who speaks in each block. A label holds until the next one. A name counts as a label in a note made from a
// conversation, and elsewhere if it takes turns with another.
std::vector<SpokenBlock> speakers_of(const Document& document);

}  // namespace reme
