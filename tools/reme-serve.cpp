#include "base/path.hpp"
#include "cli/settings.hpp"
#include "cli/tool.hpp"
#include "server/serve.hpp"

using namespace reme;

namespace {

// It may not exist yet.
Workspace workspace_to_be(const Tool& tool) {
    if (auto existing = tool.workspace_if_any()) return *existing;
    const auto found = find_workspace(tool.arguments.workspace, tool.settings);
    return {found.empty() ? resolve_path(".reme") : found, tool.settings.folders};
}

}  // namespace

int main(int argc, char** argv) {
    bool stdio = false;
    Strings overrides;
    Command command{"reme-serve", "[KEY=VALUE]...", "Serve the jobs over HTTP and MCP, and run the timers."};
    command.flag("--stdio", stdio, "Serve MCP on stdin and stdout, and nothing else");
    command.option(
        "--host", "ADDRESS", [&](const std::string& host) { overrides.push_back("service.host=" + host); },
        "Listen there (127.0.0.1)");
    command.option(
        "--port", "N", [&](const std::string& port) { overrides.push_back("service.port=" + port); },
        "On this port (2333); 0 for any");
    command.accept_assignments([&](Arguments& arguments) {
        take_settings(arguments, 0);
        // All that is left is a setting too, if a misspelt one.
        for (const Strings* more : {&arguments.operands, &overrides})
            arguments.overrides.insert(arguments.overrides.end(), more->begin(), more->end());
        // A host starts it inside whatever repository the user has open.
        arguments.look_for_dotenv = !stdio && !has(arguments.overrides, "service.transport=stdio");
    });

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        ServiceSettings settings = read_service_settings(tool.config);
        if (stdio) {
            settings.transport = ServiceSettings::Transport::stdio;
            settings.tool_error_on_failure = settings.tool_error_on_failure.value_or(true);
        }
        Observer observer = tool.observer;
        if (!tool.arguments.verbose) observer.progress = [](const std::string&) {};
        const bool is_stdio = settings.transport == ServiceSettings::Transport::stdio;
        const Service service{tool.config, tool.settings, settings,
                              is_stdio ? workspace_to_be(tool) : tool.workspace(Access::write), observer};
        const bool served = serve(service, [&](const Address& address) {
            tool.report(Value::map({{"url", address.url()},
                                    {"host", address.host},
                                    {"port", address.port},
                                    {"workspace", address.workspace}}),
                        fmt::format("serving {} at {}", address.workspace, address.url()));
            finish_output();
        });
        if (!served)
            tool.report(Value::map({{"already_running", true}, {"host", settings.host}, {"port", settings.port}}),
                        fmt::format("reme already running at {}:{}", settings.host, settings.port));
        return Exit::ok;
    });
}
