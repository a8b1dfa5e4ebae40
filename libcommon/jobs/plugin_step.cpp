#include "jobs/plugin_step.hpp"

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "base/process.hpp"
#include "history/history.hpp"
#include "jobs/run.hpp"
#include "secrets/redaction.hpp"

namespace reme {
namespace {

constexpr double default_timeout_seconds = 600;

}  // namespace

void run_plugin_step(const Plugin& plugin, const std::string& name, const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    const Value request = Value::map({{"step", name},
                                      {"settings", step.settings.without("backend")},
                                      {"data", step.data},
                                      {"answer", step.response.answer},
                                      {"workspace", workspace.root}});
    const double timeout = step.settings["timeout"].number().value_or(default_timeout_seconds);
    const auto path = fmt::format("PATH={}:{}", parent_of(own_program()), variable("PATH").value_or("/usr/bin:/bin"));
    const ProcessResult result = run_process(plugin.steps.at(name), to_json(request) + "\n", timeout,
                                             {plugin.folder, {"REME_WORKSPACE=" + workspace.root, path}});
    // Whatever it wrote to the digest.
    if (Repository::exists_at(workspace.root) || !workspace.notes_under(workspace.folders.digest).empty())
        History{workspace, step.context.clock}.begin();

    const auto failure = [&](std::string_view problem) {
        return Error{"the step {} of the plugin {} {}", name, plugin.name, problem};
    };
    if (result.timed_out) throw failure(fmt::format("did not end within {} s", timeout));
    if (const auto lines = split_lines(trim(result.errors)); result.status != 0)
        throw failure(fmt::format("ended with status {}{}", result.status,
                                  lines.empty() ? "" : ": " + shorten(redact(lines.back()), 200)));
    const auto output = decode_text(result.output);
    const Value reply = trim(output).empty() ? Value::map() : try_parse_json(output).value_or(Value{});
    if (!reply.is_map()) throw failure(fmt::format("printed no JSON object: {}", shorten(redact(output), 80)));
    for (const char* key : {"data", "metadata"})
        if (!reply[key].is_null() && !reply[key].is_map())
            throw failure(fmt::format("gave a \"{}\" that is no object", key));

    if (!reply["success"].boolean().value_or(true))
        throw JobFailure{reply.has("answer") ? failure_text({reply["answer"]}) : failure("failed").what(),
                         reply["metadata"]};
    for (const auto& key : reply["data"].keys())
        if (key != allowed_paths_key) step.data.set(key, reply["data"][key]);
    step.reply(reply.has("answer") ? reply["answer"] : step.response.answer, reply["metadata"]);
}

}  // namespace reme
