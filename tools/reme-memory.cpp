#include "actions/import.hpp"
#include "actions/projects.hpp"
#include "actions/saving.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "capture/flush.hpp"
#include "cli/tool.hpp"
#include "dialog/dialog.hpp"
#include "forget/forget.hpp"
#include "hosts/install.hpp"
#include "hosts/link.hpp"
#include "saving/asker.hpp"
#include "study/study.hpp"
#include "workspace/names.hpp"
#include "workspace/places.hpp"

using namespace reme;

namespace {

struct Options {
    std::optional<std::string> session;
    std::optional<Date> date;
    std::optional<std::string> project;
    FlushRequest flush;
    bool queue = false;
    std::optional<std::string> matching;
    bool yes = false;
    bool purge_history = false;
    ImportOptions sources;
    SaveRequest save;
    std::string kind;
    EngineChoice engine = EngineChoice::automatic;
};

std::string project_for(const Options& options, const Workspace& workspace) {
    return options.project && options.project != "." ? one_line(*options.project)
                                                     : Places{workspace}.enter(current_folder());
}

Value record_of(const WrittenDay& day) {
    return Value::map({{"session_id", day.session},
                       {"date", day.day.text()},
                       {"messages", day.messages},
                       {"path", text_or_null(day.path)},
                       {"created", day.created},
                       {"lines_added", day.lines_added}});
}

Exit flush(const Tool& tool, const Workspace& workspace, const Strings& sessions, const Options& options) {
    Engine engine{options.engine, tool.config, workspace, tool.clock};
    const FlushReport report = flush_sessions(workspace, sessions, options.flush, engine, tool.clock, tool.observer);
    for (const auto& day : report.written) tool.report(record_of(day), describe(day));
    if (report.written.empty() && report.failures.empty()) tool.say("nothing new");
    for (const auto& failure :
         follow_captured(study_setting(workspace, tool.clock, tool.config), engine, tool.observer).failures)
        tool.observer.warn(failure);
    return tool.conclude(report.failures);
}

Exit add(const Tool& tool, const Options& options) {
    Capture batch{.day = options.date};
    for (const auto& input : tool.inputs("the messages, as JSON,"))
        for (auto& message : read_messages(parse_json_records(input.text, input.name), tool.clock))
            batch.messages.push_back(std::move(message));
    for (auto& message : batch.messages) message.is_relayed = is_run_by_agent();
    const Workspace workspace = tool.workspace(batch.messages.empty() ? Access::read : Access::write);
    const auto session = batch.session = options.session.value_or(derive_session_id(batch.messages));
    if (!batch.messages.empty()) batch.project = project_for(options, workspace);
    const std::size_t stored = capture(workspace, std::move(batch), tool.clock, tool.observer.warn);
    if (!options.queue) return flush(tool, workspace, {session}, options);
    tool.report(Value::map({{"session_id", session}, {"queued", stored}}),
                fmt::format("{}: queued {}", session, counted(stored, "message")));
    return Exit::ok;
}

Exit remember(const Tool& tool, const Options& options) {
    const auto statement = tool.operand_text("the statement to remember");
    const Workspace workspace = tool.workspace(trim(statement).empty() ? Access::read : Access::write);
    const Capture batch =
        statement_to_remember(statement, options.date.value_or(tool.clock.today()), project_for(options, workspace));
    capture(workspace, batch, tool.clock, tool.observer.warn);
    return flush(tool, workspace, {batch.session}, options);
}

Strings chosen_sessions(const Workspace& workspace, const Options& options) {
    if (!options.session) return list_sessions(workspace);
    if (!has(list_sessions(workspace), *options.session)) throw Error{"there is no session {}", *options.session};
    return {*options.session};
}

Exit status(const Tool& tool, const Options& options) {
    const Workspace workspace = tool.workspace(Access::read);
    const Strings sessions = chosen_sessions(workspace, options);
    std::size_t pending = 0;
    for (const auto& session : sessions) {
        const SessionStatus found = session_status(workspace, session, tool.clock);
        const auto day = found.last_day ? found.last_day->text() : "";
        pending += found.pending;
        Value record = Value::map(
            {{"session_id", session}, {"messages", found.messages}, {"pending", found.pending}, {"date", day}});
        std::string remarks;
        for (const auto& [name, count] : {std::pair{"parked", found.parked}, {"skipped", found.skipped}}) {
            if (count == 0) continue;
            record.set(name, count);
            remarks += fmt::format("  ({} {})", count, name);
        }
        tool.result(record, fmt::format("{:10}  {:>5} stored  {:>5} pending  {}{}", day, found.messages, found.pending,
                                        session, remarks));
    }
    tool.say(fmt::format("{}, {} pending", counted(sessions.size(), "session"), counted(pending, "message")));
    return Exit::ok;
}

Exit forget(const Tool& tool, const Options& options) {
    if (options.session.has_value() == options.matching.has_value())
        throw Error{"give either --session ID or --matching TEXT"};
    const ForgetRequest request{options.session.value_or(""), options.matching.value_or(""), options.yes,
                                options.purge_history};
    const Workspace workspace = tool.workspace(Access::read);
    const ForgetReport report = forget(request, {workspace, tool.clock, tool.settings.dream_sources}, tool.observer);
    if (tool.arguments.json)
        for (const auto& record : report_records(report, request)) print_record(record);
    else if (!request.confirmed || !tool.arguments.quiet)
        print(format_report(report, request));
    for (const Host host : all_hosts)
        if (const HostLink link{host, tool.settings, {}, {}};
            link.root != workspace.root && !link.is_remote() && is_installed(host) && is_folder(link.root))
            tool.observer.warn(fmt::format("this is about {}; {} remembers in {}, which -w would name", workspace.root,
                                           title_of(host), link.root));
    return report.is_empty() && !request.confirmed ? Exit::nothing_found : Exit::ok;
}

}  // namespace

int main(int argc, char** argv) {
    Options options;
    Command command{"reme-memory", "[VERB] [FILE... | TEXT]", "Turn conversations into daily notes."};
    command.verb("add", "Store the messages in FILE or on stdin, and write them up");
    command.verb("remember", "Keep TEXT word for word");
    command.verb("save", "Put TEXT into the digest now, as a commit");
    command.verb("retract", "Take back the statement with the words TEXT");
    command.verb("flush", "Write up all that is pending");
    command.verb("import", "Take in transcripts and exports from files and folders");
    command.verb("status", "List the sessions and what is pending");
    command.verb("projects", "List the projects; or rename OLD NEW, or merge FROM INTO");
    command.verb("forget", "Show what a session or some words left behind, and with --yes erase it");
    const auto take_session = [&](const std::string& id) {
        require_file_name(id, "the session id");
        options.session = id;
    };
    command.option("-s,--session", "ID", take_session, "The conversation's id", {"add", "flush", "status", "forget"});
    command.option("--matching", "TEXT", text_into(options.matching), "The words to forget", {"forget"});
    command.flag("--yes", options.yes, "Really remove it, or import with a model", {"forget", "import"});
    command.flag("--claude", options.sources.claude, "All transcripts of Claude Code", {"import"});
    command.flag("--codex", options.sources.codex, "All transcripts of Codex", {"import"});
    command.flag("--purge-history", options.purge_history, "Also rewrite the commits that a remote has", {"forget"});
    command.option("--date", "DATE", date_into(options.date), "The day that it belongs to",
                   {"add", "remember", "save"});
    command.option("--project", "NAME", text_into(options.project), "Its project; empty for none",
                   {"add", "remember", "save", "retract"});
    command.choice("--kind", "rule|preference|fact|decision|step", options.kind, "What it is; else its words decide",
                   {"save"});
    command.flag("--everywhere", options.save.everywhere, "It holds in every project", {"save"});
    command.option("--about", "NAME", text_into(options.save.about), "The subject of its note", {"save"});
    command.option("--replaces", "TEXT", text_into(options.save.replaces), "Words of the statement that it outdates",
                   {"save"});
    command.flag("--queue", options.queue, "Only store; flush writes up later", {"add"});
    command.flag("--retry", options.flush.retry, "Take messages that were parked after three failures", {"flush"});
    command.option("--hint", "TEXT", text_into(options.flush.hint), "Tell the model what matters", {"add", "flush"});
    engine_option(command, options.engine, "What writes the note");

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        if (tool.arguments.verb == "add") return add(tool, options);
        options.save.kind = enum_named<StatementKind>(kind_names, options.kind);
        options.save.day = options.date;
        if (tool.arguments.verb == "save" || (tool.arguments.verb == "remember" && is_run_by_agent()))
            return save_or_retract(tool, Saving::save, options.save, options.project);
        if (tool.arguments.verb == "retract") return save_or_retract(tool, Saving::retract, {}, options.project);
        if (tool.arguments.verb == "projects") return manage_projects(tool);
        if (tool.arguments.verb == "remember") return remember(tool, options);
        if (tool.arguments.verb == "import")
            return import_conversations(tool, options.sources, options.engine, options.yes);
        tool.refuse_operands();
        if (tool.arguments.verb == "forget") return forget(tool, options);
        if (tool.arguments.verb == "status") return status(tool, options);
        const Workspace workspace = tool.workspace(Access::read);
        return flush(tool, workspace, chosen_sessions(workspace, options), options);
    });
}
