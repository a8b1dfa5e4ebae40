#include "hosts/link.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <cstdio>
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "base/process.hpp"

namespace reme {
namespace {

constexpr std::uint64_t max_log_bytes = 256 << 10;

}  // namespace

HostLink::HostLink(Host which, Settings general, const std::string& chosen, Strings flags)
    : host{which}, options{read_options(which)}, settings{std::move(general)}, tool_flags{std::move(flags)} {
    if (!options.timezone.empty()) settings.timezone = options.timezone;
    for (const auto& named : {options.workspace, variable("REME_WORKSPACE").value_or(""), settings.workspace_dir})
        if (root.empty() && !named.empty())
            root = named.starts_with('/') || named.starts_with('~') ? named : "~/" + named;
    if (!chosen.empty()) root = chosen;
    is_named_ = !root.empty();
    root = resolve_path(is_named_ ? root : "~/.reme");
}

Workspace HostLink::workspace(Access access) const {
    return open_workspace(root, settings, is_named_ ? Access::read : access, [](const std::string&) {});
}

Strings HostLink::overrides() const {
    Strings pairs;
    if (!options.timezone.empty()) pairs.push_back("timezone=" + options.timezone);
    if (options.writer == HostOptions::Writer::extractive) pairs.emplace_back("engine=extractive");
    if (options.writer == HostOptions::Writer::host) {
        pairs.push_back(
            fmt::format("components.as_llm.default.backend={}", host == Host::claude ? "claude-code" : "codex"));
        pairs.emplace_back("components.as_llm.default.model=\"\"");
    }
    return pairs;
}

std::string HostLink::run_tool(Strings command, double timeout_seconds, std::string_view input) const {
    const auto name = command[0];
    command[0] = sibling_program(name);
    command.insert(command.end(), tool_flags.begin(), tool_flags.end());
    command.push_back("--workspace=" + root);
    for (const auto& pair : overrides()) command.push_back("--set=" + pair);
    // From the root no .env is found, and a host that the tool starts as its model runs no hook of ours.
    const ProcessResult result = run_process(command, input, timeout_seconds, {"/", {"REME_DISABLE=1"}});
    if (result.timed_out) throw Error{"{} did not end within {} s", name, timeout_seconds};
    if (const auto errors = trim(result.errors); result.status > 1)
        throw Error{"{}", shorten(replace_all(errors.substr(errors.rfind('\n') + 1), name + ": ", ""), 400)};
    return result.output;
}

StatementTable HostLink::statements(const Workspace& workspace) const {
    return StatementTable::open(workspace, [&] {
        run_tool({"reme-review", "statements", "--quiet"}, options.request_seconds);
    });
}

std::string HostLink::call_service(const std::string& tool, const Value& arguments, double timeout_seconds) const {
    return run_tool({"reme-serve", fmt::format("--for={}", name_of(host)), "--call=" + tool}, timeout_seconds,
                    to_json(arguments));
}

void HostLink::log(std::string_view event, std::size_t turns, std::string_view error) const {
    try {
        make_own_folder(host);
        const auto file = own_file(host, "hooks.log");
        if (file_size(file) >= max_log_bytes) std::rename(file.c_str(), (file + ".1").c_str());
        const auto row = to_json(Value::map({{"time", Clock{settings.timezone}.now().seconds},
                                             {"event", event},
                                             {"error", error},
                                             {"endpoint", options.endpoint()},
                                             {"turns", turns}})) +
                         "\n";
        // One write in append mode needs no lock.
        const Descriptor out{open(file.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600)};
        [[maybe_unused]] const auto written = write(out.get(), row.data(), row.size());
    } catch (const Error&) {
        return;  // there is nowhere else to say it
    }
}

}  // namespace reme
