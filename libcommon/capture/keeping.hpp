#pragma once
#include "changes/apply.hpp"
#include "changes/unit.hpp"

namespace reme {

// A statement of the digest.
struct StatementAt {
    std::string path;
    std::string text;  // as the note has it
};

// Words of a daily note that go into the digest now, with no dream.
struct Keeping {
    std::string source;
    std::string text;
    StatementKind kind = StatementKind::rule;
    Unit home;                       // the name, bucket and project of its note
    std::optional<StatementAt> old;  // that it takes the place of
    bool only_retracts = false;      // the text says no more than that `old` is taken back
    std::string doubt;
};

// The daily line for a statement that is taken back.
inline std::string taken_back(const std::string& statement) { return "This no longer holds: " + statement; }

Unit rule_list_of(const std::string& project);

// Those that an agent in the project is given.
std::vector<StatementAt> rules_in(const Workspace& workspace, const std::string& project);

// It passes the checks of any change. A line that its note has already is confirmed, and a rule replaces one that it
// plainly contradicts. `judge` is for the commit.
Outcome keep_now(const Keeping& keeping, const std::string& judge, const DreamContext& context);

}  // namespace reme
