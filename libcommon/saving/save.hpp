#pragma once
#include "capture/keeping.hpp"
#include "judge/engine.hpp"

namespace reme {

// Who asks for a statement to be saved or taken back.
struct Asker {
    std::string project;  // in which they work
    bool is_agent = false;
    Strings typed;  // to an agent, in this project's latest conversations. The last prompt comes first
    Strings said;   // by the user there, whether typed, pasted or taken back
};

struct SaveRequest {
    std::string text;
    std::optional<StatementKind> kind;  // without one, the wording decides
    bool everywhere = false;
    std::string about;     // its note's name; by default the project's
    std::string replaces;  // words of a statement
    std::optional<Date> day;
};

// Both take effect at once, as a commit. An agent's is held for review if it is a rule or about the user, and the user
// typed no such words. They throw if the change is refused.
Outcome save_statement(const SaveRequest& request, const Asker& asker, Engine& engine, const DreamContext& context);
Outcome retract_statement(const std::string& words, const Asker& asker, Engine& engine, const DreamContext& context);

// One line for the user.
std::string describe_saved(const Outcome& outcome);

}  // namespace reme
