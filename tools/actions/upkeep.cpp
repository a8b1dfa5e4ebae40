#include "actions/actions.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/shell.hpp"
#include "cli/questions.hpp"
#include "config/environment.hpp"
#include "config/trust.hpp"
#include "history/repository.hpp"
#include "index/walk.hpp"
#include "jobs/doctor.hpp"
#include "jobs/nightly.hpp"
#include "sync/remote.hpp"
#include "workspace/discovery.hpp"
#include "workspace/setup.hpp"
#include "workspace/vault.hpp"

namespace reme {
namespace {

void refuse_more_operands(const Tool& tool) {
    const Strings& operands = tool.arguments.operands;
    if (operands.size() > 1) throw Error{"{} takes no '{}'; see --help", operands[0], operands[1]};
}

// So that typing it acts on what was examined.
std::string with_choices(std::string remedy, const Arguments& arguments) {
    if (!remedy.starts_with("reme") || remedy.ends_with("--version")) return remedy;
    for (const auto& [flag, value] : {std::pair{"-w", arguments.workspace}, {"-c", arguments.config}})
        if (!value.empty()) remedy += fmt::format(" {} {}", flag, shell_word(value));
    return remedy;
}

void offer_to_take_vault_in(const Tool& tool, const Workspace& workspace) {
    const std::size_t notes = vault_notes(workspace).size();
    if (notes == 0 || workspace.has_file(vault_choices_file)) return;
    tool.say(
        fmt::format("it holds {} of your own, which search, the agenda and the page take in", counted(notes, "note")));
    const auto agrees = [&](const std::string& question) {
        const auto answer = can_ask(tool) ? ask_user(question + " [y/N] ") : std::nullopt;
        return answer == "y" || answer == "yes";
    };
    VaultChoices choices;
    choices.dream = agrees("Dream over your notes and documents too? A language model, if you set one, is sent them.");
    choices.sync = agrees("Have reme sync send your notes to your git remote?");
    save_vault_choices(workspace, choices);
    tool.say(fmt::format("the dream {}, and sync {}; change that in {}/{}",
                         choices.dream ? "reads them" : "leaves them out",
                         choices.sync ? "sends them" : "leaves them out", workspace.root, vault_choices_file));
}

}  // namespace

Exit init(const Tool& tool) {
    const Strings& operands = tool.arguments.operands;
    const auto from = operands.size() == 2 && operands[1].starts_with("from=") ? operands[1].substr(5) : "";
    from.empty() ? refuse_more_operands(tool) : Remote::require_reachable(from);
    // Where a search would look further up, init means here.
    Settings settings = tool.settings;
    if (settings.workspace_dir.empty()) settings.workspace_dir = ".reme";
    if (tool.arguments.workspace.empty() && !variable("REME_WORKSPACE") && tool.settings.workspace_dir.empty() &&
        is_folder(".reme"))
        require_own_workspace(normal_path(current_folder() + "/.reme"));
    const Workspace workspace =
        open_workspace(tool.arguments.workspace, settings, Access::write, [](const std::string&) {});
    if (Repository::exists_at(workspace.root))
        Repository{workspace.root, tool.clock};  // refuses a format that we cannot use
    lay_out(workspace);
    if (!from.empty())
        tool.say(trim(format_report(sync_workspace({workspace, tool.clock, tool.settings.dream_sources},
                                                   {.remote = from, .pushes = false}, tool.observer))));
    const auto exclude = ignore_in_enclosing_repository(workspace);
    tool.report(Value::map({{"workspace", workspace.root}}), "the workspace is ready at " + workspace.root);
    if (exclude) tool.say("the enclosing repository now ignores it, through " + *exclude);
    offer_to_take_vault_in(tool, workspace);
    offer_embedding_model(tool, workspace.root);
    return Exit::ok;
}

// Under cron a mistyped workspace should be an error, not a new and empty one.
Exit nightly(const Tool& tool) {
    DreamRequest request;
    if (const Strings& operands = tool.arguments.operands; operands.size() == 2 && operands[1].starts_with("hint="))
        request.hint = operands[1].substr(5);
    else
        refuse_more_operands(tool);
    const Workspace workspace = tool.workspace(Access::read);
    Engine engine{EngineChoice::automatic, tool.config, workspace, tool.clock};
    const NightlyReport report =
        run_nightly({workspace, tool.clock, tool.settings.dream_sources}, request, tool.config, engine, tool.observer);
    if (tool.arguments.json)
        print_record(Value::map({{"notes_written", report.flush.written.size()},
                                 {"changes", Value::list_of(report.dream.outcomes, outcome_record)},
                                 {"held", report.dream.waiting},
                                 {"resources", report.resources.size()},
                                 {"agenda", Value::list_of(report.interests.agenda.items, agenda_record)},
                                 {"errors", report.failures}}));
    else if (tool.arguments.verbose)
        print(format_report(report));
    return tool.conclude(report.failures);
}

Exit trust(const Tool& tool) {
    // Of the two, only what is nearest, so that no folder further up is trusted along with it.
    const Strings found{find_dotenv(current_folder()).value_or(""), nearest_workspace().value_or("")};
    std::string folder;
    for (const auto& path : found)
        if (!path.empty() && (folder.empty() || is_trusted(folder) ||
                              (parent_of(path).size() > folder.size() && !is_trusted(parent_of(path)))))
            folder = parent_of(path);
    if (folder.empty()) throw Error{"there is no .env in this folder or the five above it, and no .reme"};
    trust_folder(folder);
    Strings used;
    for (const auto& path : found)
        if (!path.empty() && parent_of(path) == folder) used.push_back(path);
    tool.report(Value::map({{"trusted", folder}}),
                fmt::format("{} {} now used", join(used, " and "), used.size() == 1 ? "is" : "are"));
    return Exit::ok;
}

Exit doctor(const Tool& tool) {
    refuse_more_operands(tool);
    const JobTable jobs{tool.config};
    bool is_well = true;
    for (auto& found : diagnose(context_of(tool, jobs))) {
        found.remedy = with_choices(found.remedy, tool.arguments);
        is_well = is_well && found.level != Diagnosis::Level::problem;
        if (tool.arguments.quiet && found.level != Diagnosis::Level::problem) continue;
        tool.result(Value::map({{"topic", found.topic},
                                {"level", found.level_name()},
                                {"message", found.message},
                                {"remedy", text_or_null(found.remedy)}}),
                    fmt::format("{:8} {}: {}{}", found.level_name(), found.topic, one_line(found.message),
                                found.remedy.empty() ? "" : fmt::format("\n{:8} $ {}", "", found.remedy)));
    }
    return is_well ? Exit::ok : Exit::trouble;
}

}  // namespace reme
