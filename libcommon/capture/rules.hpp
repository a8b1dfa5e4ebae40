#pragma once
#include "judge/write_up.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// Where some rules were said.
struct RuleOrigin {
    std::string source;  // the daily note
    std::string project;
    std::span<const Message> messages;  // cut by voice
    std::string judge;
};

// Puts them in their lists. Each stays in its project unless the user's message says that it is general.
void keep_rules(const std::vector<NotedRule>& rules, const RuleOrigin& origin, const Workspace& workspace,
                const Clock& clock);

// Takes back the rules that the exchange before a "forget that" gave, or with a whole conversation its notes too. `day`
// has all of a day's messages, as stored, and they are written up.
void drop_taken_back(std::span<const Message> day, std::size_t first_new, const std::string& session,
                     const Workspace& workspace, const Clock& clock);

}  // namespace reme
