#include "base/json.hpp"
#include "cli/tool.hpp"
#include "jobs/job.hpp"
#include "workspace/setup.hpp"

using namespace reme;

namespace {

bool is_setting(const std::string& key) {
    const auto first = key.substr(0, key.find('.'));
    return first.ends_with("_dir") || has(Strings{"app_name", "timezone", "language", "plugins", "service", "jobs",
                                                  "components", "links", "dream"},
                                          first);
}

// Moves config=FILE and settings such as workspace_dir=DIR from the operands to where the flags put them.
void take_settings(Arguments& arguments) {
    Strings rest;
    for (const auto& operand : arguments.operands) {
        const auto assignment = rest.empty() ? Assignment{} : parse_assignment(operand);
        if (assignment.key == "config")
            arguments.config = assignment.value;
        else if (assignment.key == "workspace_dir" && arguments.workspace.empty())
            arguments.workspace = assignment.value;
        else
            (is_setting(assignment.key) ? arguments.overrides : rest).push_back(operand);
    }
    arguments.operands = rest;
}

std::string job_help() {
    std::string text = "\nJobs:\n";
    text += fmt::format("  {:<24} Make a workspace, by default ./.reme\n", "init");
    for (const auto& job : load_jobs({}))
        text += fmt::format("  {:<24} {} [{}=]\n", job.name, job.description,
                            join(job.parameters["properties"].keys(), "= "));
    return text;
}

Exit init(const Tool& tool) {
    if (tool.arguments.operands.size() > 1)
        throw Error{"init takes no '{}'; name the folder with -w", tool.arguments.operands[1]};
    // Where a search would look further up, init means here.
    Settings settings = tool.settings;
    if (settings.workspace_dir.empty()) settings.workspace_dir = ".reme";
    const Workspace workspace =
        open_workspace(tool.arguments.workspace, settings, Access::write, [](const std::string&) {});
    lay_out(workspace);
    const auto exclude = ignore_in_enclosing_repository(workspace);
    tool.report(Value::map({{"workspace", workspace.root}}), "the workspace is ready at " + workspace.root);
    if (exclude) tool.say("the enclosing repository now ignores it, through " + *exclude);
    return Exit::ok;
}

Exit call(const Tool& tool) {
    const auto jobs = load_jobs(tool.config);
    const Job& job = find_job(jobs, tool.arguments.operands.front());
    std::vector<Assignment> assignments;
    bool show_metadata = false;
    for (std::size_t i = 1; i < tool.arguments.operands.size(); ++i) {
        auto assignment = parse_assignment(tool.arguments.operands[i]);
        if (assignment.key == "show_metadata")
            show_metadata = Value{assignment.value}.boolean().value_or(false);
        else
            assignments.push_back(std::move(assignment));
    }
    const JobContext context{tool.config, tool.settings, tool.clock, tool.observer,
                             [&](Access access) { return tool.workspace(access); }};
    const Response response = run_job(job, typed_arguments(job, assignments), context);

    if (tool.arguments.json) {
        print_record(envelope_of(response));
    } else if (!response.answer.is_string()) {
        print(to_json(envelope_of(response), Indent::yes) + "\n");
    } else {
        if (response.success) print(response.answer.text() + "\n");
        tool.say(
            fmt::format("{}{}", response.success ? "✅" : "❌", show_metadata ? " " + to_json(response.metadata) : ""));
    }
    return tool.conclude(response.success ? Strings{} : Strings{response.answer.text().substr(failure_prefix.size())});
}

}  // namespace

int main(int argc, char** argv) {
    Command command{"reme", "JOB [KEY=VALUE]...", "Run a job of ReMe, the long-term memory for AI agents."};
    command.accept_assignments(take_settings);
    command.epilogue(job_help);
    return run_tool(command, argc, argv, [](const Tool& tool) {
        if (tool.arguments.operands.empty()) throw Error{"name a job, as in 'reme search query=staging'; see --help"};
        return tool.arguments.operands.front() == "init" ? init(tool) : call(tool);
    });
}
