#include <unistd.h>

#include <csignal>

#include <cstdio>
#include "base/files.hpp"
#include "base/shell.hpp"
#include "cli/host.hpp"
#include "cli/questions.hpp"
#include "hooks/events.hpp"
#include "hooks/status.hpp"
#include "hosts/install.hpp"
#include "hosts/off_record.hpp"
#include "hosts/provider.hpp"
#include "workspace/setup.hpp"

using namespace reme;

namespace {

constexpr double input_seconds = 5;

struct Options {
    bool dry_run = false;
    std::string model;
};

Exit handle(const Tool& tool) {
    if (isatty(STDIN_FILENO) != 0)
        throw Error{"this reads a hook's input; to set it up, use reme-hook install {}", tool.arguments.verb};
    std::signal(SIGPIPE, SIG_IGN);
    give_up_after(input_seconds);
    print(handle_event(link_to(tool, parse_host(tool.arguments.verb)), read_all(STDIN_FILENO, "stdin")));
    return Exit::ok;
}

Host named_host(const Tool& tool) {
    if (tool.arguments.operands.size() != 1) throw Error{"name one host, claude or codex"};
    return parse_host(tool.arguments.operands[0]);
}

void tell(const Tool& tool, const Installation& plan, std::string_view verb) {
    for (const auto& change : plan.changes())
        tool.report(Value::map({{"file", change.file}, {"what", change.what}, {"deleted", !change.bytes}}),
                    fmt::format("{} {} in {}", verb, change.what, change.file));
    for (const auto& remark : plan.remarks()) tool.observer.warn(remark);
    if (plan.changes().empty()) tool.say("nothing to change");
}

// Empty if the input ends with no answer.
std::string ask_for_model(Host host) {
    const auto offer = fmt::format(
        "What should write the notes?\n"
        "  host        {0} itself, with its login (recommended). It spends about 6,000 tokens of your plan or\n"
        "              key for each conversation, and by default stops at 3 million a day.\n"
        "  none        No model, and no cost. It keeps plain rules, and little else of coding work.\n"
        "  configured  The model of LLM_BACKEND, at its price.\n",
        title_of(host));
    std::fputs(offer.c_str(), stderr);
    while (const auto answer = ask_user("Model [host]: ")) {
        if (answer->empty()) return "host";
        if (has(option_schemas()["model"]["enum"].texts(), *answer)) return *answer;
    }
    return {};
}

Exit install(const Tool& tool, const Options& options) {
    const Host host = named_host(tool);
    const HostLink link = link_to(tool, host);
    Value choices = Value::map({{"workspace", link.root}});
    const bool asks = options.model.empty() && !options.dry_run && can_ask(tool) && !has_chosen_model(host);
    const auto model = asks ? ask_for_model(host) : options.model;
    if (!model.empty()) choices.set("model", model);
    const auto plan = Installation::adding(host, choices);
    if (!options.dry_run) {
        lay_out(open_workspace(link.root, link.settings, Access::write, [](const std::string&) {}));
        plan.carry_out();
        if (model == "host") record_provider(host);
    }
    tell(tool, plan, options.dry_run ? "would put" : "put");
    if (const auto reason = why_hooks_are_off(host)) tool.observer.warn(*reason);
    if (options.dry_run) return Exit::ok;
    tool.say(fmt::format("{} remembers in {} from its next conversation", title_of(host), link.root));
    if (read_options(host).writer == HostOptions::Writer::extractive)
        tool.say("no model is used; for better notes at a cost, install with --model host or --model configured");
    tool.say(fmt::format("to bring in earlier conversations: reme-memory import --{} -w {}", name_of(host),
                         shell_word(link.root)));
    if (host == Host::codex)
        tool.say("Codex skips hooks until you trust them: start it, type /hooks, and review each entry");
    if (!link.is_remote()) offer_embedding_model(tool, link.root);
    return Exit::ok;
}

Exit uninstall(const Tool& tool, const Options& options) {
    const auto plan = Installation::removing(named_host(tool));
    if (!options.dry_run) plan.carry_out();
    tell(tool, plan, options.dry_run ? "would remove" : "removed");
    return Exit::ok;
}

Exit status(const Tool& tool) {
    std::vector<Host> hosts;
    for (const Host host : all_hosts)
        if (tool.arguments.operands.empty() ? is_installed(host) || exists(own_file(host, "hooks.log"))
                                            : host == named_host(tool))
            hosts.push_back(host);
    for (const Host host : hosts) {
        Value record = host_status(link_to(tool, host));
        const auto summary = format_status(record);
        record.set("summary", summary);
        tool.result(record, summary);
    }
    if (hosts.empty()) tool.observer.warn("no host has the hooks; use reme-hook install claude, or codex");
    return hosts.empty() ? Exit::nothing_found : Exit::ok;
}

}  // namespace

int main(int argc, char** argv) {
    Options options;
    const std::pair<std::string, std::string> verbs[] = {
        {"claude", "Handle an event of Claude Code on stdin"},
        {"codex", "Handle an event of Codex on stdin"},
        {"install", "Add the hooks, the MCP server and the skill to HOST"},
        {"uninstall", "Take them out again; the memory stays"},
        {"status", "Show the queue, the timer and what was last injected"},
        {"pause", "Stop recording and recalling"},
        {"resume", "Start again"}};
    Command command{"reme-hook", "VERB [HOST]", "Give Claude Code and Codex a memory. HOST is claude or codex."};
    for (const auto& [name, help] : verbs) command.verb(name, help);
    command.flag("-n,--dry-run", options.dry_run, "Say what would change", {"install", "uninstall"});
    command.choice("--model", "none|host|configured", options.model, "What writes the notes; asked at a terminal",
                   {"install"});
    std::string verb;
    for (const auto& word : Strings(argv + 1, argv + argc))
        for (const auto& [name, help] : verbs)
            if (verb.empty() && word == name) verb = name;
    command.accept_assignments([&](Arguments& arguments) {
        arguments.refuse_unknown_verb();
        if (verb != arguments.verb) throw Error{"give a verb, as in 'reme-hook install claude'; see --help"};
        arguments.look_for_dotenv = false;
    });

    const int exit = run_tool(command, argc, argv, [&](const Tool& tool) {
        if (verb == "install") return install(tool, options);
        if (verb == "uninstall") return uninstall(tool, options);
        if (verb == "status") return status(tool);
        tool.refuse_operands();
        if (verb == "claude" || verb == "codex") return handle(tool);
        OffRecord::note_pause(verb == "pause", tool.clock.now());
        set_paused(verb == "pause");
        tool.report(Value::map({{"paused", verb == "pause"}}),
                    verb == "pause" ? "paused; what is said until reme-hook resume is not recorded" : "resumed");
        return Exit::ok;
    });
    // To a host, 2 means that the prompt is to be dropped.
    return verb == "claude" || verb == "codex" ? 0 : exit;
}
