#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "cli/host.hpp"
#include "cli/settings.hpp"
#include "cli/tool.hpp"
#include "hosts/provider.hpp"
#include "server/host_tools.hpp"
#include "server/serve.hpp"
#include "workspace/discovery.hpp"

using namespace reme;

namespace {

// It may not exist yet. A host starts the server in whatever project is open, and nobody would see an error.
Workspace workspace_to_be(const Tool& tool) {
    try {
        if (auto existing = tool.workspace_if_any()) return *existing;
        const auto found = find_workspace(tool.arguments.workspace, tool.settings);
        return {found.empty() ? resolve_path(".reme") : found, tool.settings.folders};
    } catch (const UntrustedWorkspace& error) {
        tool.observer.warn(fmt::format("{}; serving ~/.reme", error.what()));
        return intended_workspace("~/.reme", tool.settings);
    }
}

// One plugin serves both hosts, and only Claude Code hands its variables on to a server.
Host host_named(const std::string& name) {
    if (name == name_of(Host::other)) return Host::other;
    if (name != "auto") return parse_host(name);
    return variable("CLAUDECODE") || variable("CLAUDE_PLUGIN_DATA") ? Host::claude : Host::codex;
}

Exit work_for(const Tool& tool, Host host, const std::optional<std::string>& call) {
    if (!call) {
        serve_host([&] { return link_to(tool, host); }, tool.config, {tool.observer.warn});
        return Exit::ok;
    }
    const Response response =
        call_host_service(link_to(tool, host), tool.config, *call, parse_json(read_all(0, "stdin"), "stdin"));
    if (response.success) print(answer_text(response) + "\n");
    return tool.conclude(response.success ? Strings{} : Strings{failure_text(response)});
}

}  // namespace

int main(int argc, char** argv) {
    bool stdio = false;
    std::string host;
    std::optional<std::string> call;
    std::optional<std::size_t> port;
    Strings overrides;
    Command command{"reme-serve", "[KEY=VALUE]...", "Serve the jobs over HTTP and MCP, and run the timers."};
    command.flag("--stdio", stdio, "Serve MCP on stdin and stdout, and nothing else");
    command.option(
        "--host", "ADDRESS", [&](const std::string& name) { overrides.push_back("service.host=" + name); },
        "Listen there (127.0.0.1)");
    command.option("--port", "N", count_into(port, 0), "On this port (2333); 0 for any");
    command.choice("--for", "claude|codex|other|auto", host,
                   "Serve that host's tools, by its settings; implies --stdio");
    command.option("--call", "TOOL", text_into(call), "With --for, call its service with the JSON on stdin, and end");
    command.accept_assignments([&](Arguments& arguments) {
        take_settings(arguments, 0);
        if (port) overrides.push_back(fmt::format("service.port={}", *port));
        // All that is left is a setting too, if a misspelt one.
        for (const Strings* more : {&arguments.operands, &overrides})
            arguments.overrides.insert(arguments.overrides.end(), more->begin(), more->end());
        // A host starts it inside whatever repository the user has open.
        if (!host.empty() && host != "other") use_own_provider(host_named(host));
        arguments.look_for_dotenv = !stdio && host.empty() && !has(arguments.overrides, "service.transport=stdio");
    });

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        if (!host.empty()) return work_for(tool, host_named(host), call);
        if (call) throw Error{"--call goes with --for"};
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
