#include "actions/actions.hpp"
#include "cli/settings.hpp"

using namespace reme;

namespace {

struct Action {
    std::string_view name;
    Exit (*run)(const Tool&);
    std::string_view help;
};

constexpr Action actions[] = {
    {"init", init, "Make a workspace, by default ./.reme; with --from URL, of another machine's"},
    {"start", start, "Serve the jobs and run the timers; with job=NAME, run one job [job=]"},
    {"find_reme", find_service, "Say where your service is"},
    {"nightly", nightly, "Write up what is pending, then dream; silent when all is well [hint=]"},
    {"sync", synchronise, "Exchange the memory with REMOTE, a git remote or its address"},
    {"doctor", doctor, "Check the setup, and say what to type for each problem"},
    {"trust", trust, "Let the .env or .reme that is found from this folder be used"},
    {"plugins", plugins, "With list, show NAME or validate NAME"},
};

std::string job_help() {
    std::string text = "\nJobs:\n";
    for (const auto& action : actions) text += fmt::format("  {:<24} {}\n", action.name, action.help);
    const JobTable jobs{{}};
    for (const auto& job : jobs.all()) {
        const Strings keys = job.public_parameters()["properties"].keys();
        if (job.can_be_served())
            text += fmt::format("  {:<24} {}{}\n", job.name, job.description,
                                keys.empty() ? "" : " [" + join(keys, "= ") + "=]");
    }
    return text;
}

}  // namespace

int main(int argc, char** argv) {
    Command command{"reme", "JOB [KEY=VALUE]...", "Run a job of ReMe, the long-term memory for AI agents."};
    bool review = false;
    std::optional<std::string> from;
    command.flag("--review", review, "For sync: push the held changes' branches too");
    command.option("--from", "URL", text_into(from), "For init: the repository to start from");
    command.accept_assignments([&](Arguments& arguments) {
        Strings& operands = arguments.operands;
        if (operands.empty()) throw Error{"name a job, as in 'reme search query=staging'; see --help"};
        if (review) operands.emplace_back("review=true");
        if (from) operands.push_back("from=" + *from);
        const auto has_key = [](const std::string& operand) { return contains(operand, "="); };
        const auto first = operands[0] == "plugins" || operands[0] == "sync"
                               ? std::find_if(operands.begin(), operands.end(), has_key) - operands.begin()
                               : 1;
        if (has(Strings{"init", "nightly", "doctor"}, operands[0]) && operands.size() > 1 && !has_key(operands[1]))
            throw Error{"{} takes no '{}'; name the folder with -w", operands[0], operands[1]};
        // The doctor, and the server that this becomes, say it themselves.
        arguments.warn_of_misspelt_keys = operands[0] != "doctor" && operands[0] != "start";
        if (operands[0] == "trust" && operands.size() > 1) throw Error{"trust takes nothing; run it in the folder"};
        // The user's configuration may not load without the file that is to be trusted.
        if (operands[0] == "trust") {
            arguments.look_for_dotenv = false;
            arguments.config = "default";
        }
        take_settings(arguments, static_cast<std::size_t>(first));
    });
    command.epilogue(job_help);
    return run_tool(command, argc, argv, [](const Tool& tool) {
        for (const auto& action : actions)
            if (action.name == tool.arguments.operands.front()) return action.run(tool);
        return call_job(tool);
    });
}
