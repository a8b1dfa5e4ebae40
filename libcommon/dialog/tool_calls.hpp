#pragma once
#include <map>

#include "dialog/deeds.hpp"

namespace reme {

// Follows an agent's calls of its tools and their results, as each host writes them.
class ToolCalls {
public:
    // Whether a line of a transcript may hold a call that matters, or the result of one.
    bool may_matter(std::string_view line) const;

    // The blocks of one of Claude Code's messages.
    void read_claude(const Value& content);

    // The payload of one of Codex's events or items.
    void read_codex(const Value& payload);

    TurnDeeds deeds;

private:
    struct Call {
        std::string command;
        Strings paths;
        std::string task;  // whose id the result gives
    };

    void read_tasks(const Value& list, const char* title_key);
    void conclude(const std::string& id, bool has_failed, std::string_view output);

    std::map<std::string, Call> waiting_;
};

}  // namespace reme
