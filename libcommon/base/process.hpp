#pragma once
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace reme {

struct ProcessResult {
    int status = 0;  // the exit code, or 128 plus the signal
    bool timed_out = false;
    std::string output;
    std::string errors;
};

struct ProcessPlace {
    std::string folder;           // to run in; empty for the current one
    Strings variables;            // NAME=value, over this process's own
    bool keeps_terminal = false;  // to ask for a passphrase on; then only the program itself is killed
    bool inherits = true;         // if not, it has only `variables`
};

// Of this process.
Strings variable_names();

// Runs a program found on PATH, with no shell. At the time-out, or if this process is interrupted or asked to stop, the
// program and all that it started are killed. Throws if it cannot be started.
ProcessResult run_process(const Strings& command, std::string_view input, double timeout_seconds,
                          const ProcessPlace& place = {});

// Runs one of our tools, which lies beside this program, and gives its output. Finding nothing is no failure.
std::string run_own_tool(Strings command, std::string_view input);

// Starts a program that may outlive this process, with no terminal and none of its files. Throws if it cannot.
void start_process(const Strings& command, const ProcessPlace& place);

// Has this thread, and those that it starts, give way to all other work.
void lower_priority();

// Puts the program at this path in the place of this one. PATH is not searched.
[[noreturn]] void become(const Strings& command);

}  // namespace reme
