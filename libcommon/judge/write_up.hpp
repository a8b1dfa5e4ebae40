#pragma once
#include <span>
#include <string>
#include <vector>

#include "dialog/message.hpp"

namespace reme {

// Messages for an engine to write up.
struct WriteUpRequest {
    Date day;
    std::span<const Message> earlier;  // the last few that are already written up, for context alone
    std::span<const Message> messages;
    std::string hint;
    std::string note_name;  // of the note so far, if there is one
    std::string note_description;
    bool among_people = false;
    std::string project;
    Strings rules;  // that stand there
};

struct NoteLine {
    Speaker speaker;
    std::string text;
};

// A standing instruction among the user's lines.
struct NotedRule {
    std::string text;
    std::string replaces;  // one of the request's rules, if the judge can tell
};

struct WriteUp {
    std::string name;
    std::string description;  // empty to keep the note's own
    Strings tags;
    std::vector<NoteLine> lines;  // none if nothing is worth keeping
    std::vector<NotedRule> rules;
};

}  // namespace reme
