#pragma once
#include "base/clock.hpp"
#include "hosts/options.hpp"
#include "statements/table.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// Joins one host to its memory: a local workspace, or a service. Nothing in it depends on the current folder, which
// may be a stranger's repository.
struct HostLink {
    // `chosen` is a workspace from the command line, and `flags` those that other tools should get too.
    HostLink(Host which, Settings general, const std::string& chosen, Strings flags);

    Host host;
    HostOptions options;
    Settings settings;
    std::string root;  // of the workspace
    Strings tool_flags;

    bool is_remote() const { return !options.service_url.empty(); }

    // Only ~/.reme is made when it is missing, and only if nobody has named it: another may be on an absent disk.
    Workspace workspace(Access access) const;

    // The configuration's key=value pairs that follow from the options.
    Strings overrides() const;

    // Runs one of our tools on the workspace, and gives its output. Throws if it fails.
    std::string run_tool(Strings command, double timeout_seconds, std::string_view input = {}) const;

    // Up to date: reme-review follows the history for it if need be.
    StatementTable statements(const Workspace& workspace) const;

    // Gives the text of the service's answer. Throws if it fails.
    std::string call_service(const std::string& tool, const Value& arguments, double timeout_seconds) const;

    // Adds a row to hooks.log, which never holds what was said. It does not throw.
    void log(std::string_view event, std::size_t turns = 0, std::string_view error = {}) const;

private:
    bool is_named_ = true;
};

}  // namespace reme
