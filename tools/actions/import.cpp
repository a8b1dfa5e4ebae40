#include "actions/import.hpp"

#include "base/path.hpp"
#include "base/shell.hpp"
#include "hosts/options.hpp"
#include "import/host_memory.hpp"
#include "import/import.hpp"

namespace reme {
namespace {

// The hosts' folders also hold JSON files that are no transcripts.
Strings chosen_files(const Tool& tool, const ImportOptions& options) {
    if (tool.arguments.operands.empty() && !options.claude && !options.codex)
        throw Error{"give a file or a folder, or --claude or --codex"};
    Strings files;
    for (const auto& path : tool.arguments.operands)
        for (auto& file : files_to_import(path)) files.push_back(std::move(file));
    for (const Host host : all_hosts) {
        if (!(host == Host::claude ? options.claude : options.codex)) continue;
        if (transcript_folders(host).empty())
            tool.observer.warn(fmt::format("{} has no transcripts in {}", title_of(host), host_folder(host)));
        for (const auto& folder : transcript_folders(host))
            for (auto& file : files_to_import(folder))
                if (file.ends_with(".jsonl") || file.ends_with(".jsonl.zst")) files.push_back(std::move(file));
    }
    return files;
}

// A write-up reads each message once, and adds its instructions to each call.
void state_cost(const Tool& tool, const ImportReport& found, const std::string& model) {
    constexpr std::size_t bytes_a_token = 3;
    constexpr std::size_t tokens_a_call = 1000;
    const std::size_t tokens = found.bytes / bytes_a_token + tokens_a_call * found.conversations;
    tool.result(
        Value::map({{"model", model},
                    {"conversations", found.conversations},
                    {"messages", found.messages},
                    {"estimated_tokens", tokens}}),
        fmt::format("writing up {} in {} with {} takes about {} tokens, and the dreams as many again",
                    counted(found.messages, "message"), counted(found.conversations, "conversation"), model, tokens));
    finish_output();
}

// Importing from a host goes where that host's hooks go, unless another place is named.
Workspace target_of(const Tool& tool, const ImportOptions& options) {
    const auto hooked =
        options.claude || options.codex ? read_options(options.claude ? Host::claude : Host::codex).workspace : "";
    if (!tool.arguments.workspace.empty() || variable("REME_WORKSPACE") || (!options.claude && !options.codex))
        return tool.workspace(Access::write);
    if (!hooked.empty()) return open_workspace(hooked, tool.settings, Access::read, tool.observer.warn);
    return open_workspace(tool.settings.workspace_dir.empty() ? "~/.reme" : "", tool.settings, Access::write,
                          tool.observer.warn);
}

}  // namespace

Exit import_conversations(const Tool& tool, const ImportOptions& options, EngineChoice choice, bool confirmed) {
    const Strings files = chosen_files(tool, options);
    const Workspace workspace = target_of(tool, options);
    Engine engine{choice == EngineChoice::model ? choice : EngineChoice::extractive, tool.config, workspace,
                  tool.clock};
    if (engine.model() != nullptr) {
        const ImportReport found = import_files(files, workspace, nullptr, tool.clock, tool.observer);
        state_cost(tool, found, engine.name());
        if (!confirmed) {
            tool.say("nothing is imported yet; add --yes to go on");
            return tool.conclude(found.failures);
        }
    }
    ImportReport report = import_files(files, workspace, &engine, tool.clock, tool.observer);
    for (const Host host : all_hosts) {
        if (!(host == Host::claude ? options.claude : options.codex)) continue;
        const auto kept = import_host_memory(host, engine, {workspace, tool.clock});
        report.failures.insert(report.failures.end(), kept.failures.begin(), kept.failures.end());
        if (kept.files > 0)
            tool.say(fmt::format("imported {} of {}'s own memory", counted(kept.files, "file"), title_of(host)));
        if (kept.held > 0)
            tool.say(fmt::format("held for review: {} from it; see reme-review pending", counted(kept.held, "rule")));
    }
    for (const auto& file : report.without_turns) tool.observer.warn(file + ": no turn was found in it");
    auto line = fmt::format("imported {} of {} from {}, and wrote {}", counted(report.messages, "message"),
                            counted(report.conversations, "conversation"), counted(report.files, "file"),
                            counted(report.notes.size(), "note"));
    if (report.messages == 0 && report.notes.empty()) line = "nothing new in " + counted(report.files, "file");
    if (report.excluded > 0)
        line += fmt::format("; {} left out by excludeProjects", counted(report.excluded, "conversation"));
    tool.report(Value::map({{"files", report.files},
                            {"unchanged_files", report.unchanged_files},
                            {"conversations", report.conversations},
                            {"messages", report.messages},
                            {"notes", report.notes.size()},
                            {"excluded", report.excluded},
                            {"without_turns", report.without_turns}}),
                line);
    if (!report.notes.empty())
        tool.say("they can be searched now; to distil them: reme-dream -w " + shell_word(workspace.root));
    return tool.conclude(report.failures);
}

}  // namespace reme
