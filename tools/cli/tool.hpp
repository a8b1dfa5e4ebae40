#pragma once
#include <functional>
#include <string>

#include "base/clock.hpp"
#include "base/encoding.hpp"
#include "base/observer.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/values.hpp"
#include "workspace/workspace.hpp"

namespace reme {

enum class Exit { ok = 0, nothing_found = 1, trouble = 2 };

struct Input {
    std::string name;
    std::string text;  // decoded
};

// One run of a tool, with its configuration loaded.
class Tool {
public:
    Tool(std::string name, Arguments given);

    Workspace workspace(Access access) const;

    // For reading; nothing if the user has none.
    std::optional<Workspace> workspace_if_any() const;

    // Prints a line that says what was done, unless --quiet or --json.
    void say(std::string_view line) const;

    // Prints the record with --json, and otherwise says the line.
    void report(const Value& record, std::string_view line) const;

    // The same for a result, which --quiet does not hide.
    void result(const Value& record, std::string_view line) const;

    // Names each failure on stderr.
    Exit conclude(const Strings& failures) const;

    void refuse_operands() const;

    // The files that the operands name; stdin for "-" or none. `what` tells a user at a terminal what is expected.
    std::vector<Input> inputs(std::string_view what, const std::string& encoding = {}) const;

    // The operands joined by spaces; stdin for "-" or none.
    std::string operand_text(std::string_view what) const;

    Arguments arguments;
    Config config;
    Settings settings;
    Clock clock;
    Observer observer;

private:
    std::string name_;
};

// Declares --engine. `help` says what the engine does in this tool.
void engine_option(Command& command, EngineChoice& target, const std::string& help, Strings verbs = {});

// Parses the command line, runs the body, and turns any failure into one line on stderr and exit 2.
int run_tool(Command& command, int argc, char** argv, const std::function<Exit(const Tool&)>& body);

void encoding_option(Command& command, std::string& target, Strings verbs);

}  // namespace reme
