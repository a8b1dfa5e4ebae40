#include <iostream>

#include "base/files.hpp"
#include "base/pattern.hpp"
#include "cli/tool.hpp"
#include "history/follow.hpp"
#include "review/listing.hpp"
#include "review/presentation.hpp"
#include "review/undo.hpp"

using namespace reme;

namespace {

struct Options {
    EntryFilter filter;
    std::optional<Date> as_of;
    bool patch = false;
    bool all = false;
    bool last = false;
    bool interactive = false;
    bool colour = wants_colour();
};

Exit list(const Tool& tool, const Past& past, const std::vector<Entry>& entries, bool in_full, bool colour) {
    for (const auto& entry : entries) {
        if (tool.arguments.json)
            print_record(in_full ? full_entry_record(entry, past) : entry_record(entry, tool.clock));
        else if (in_full)
            print_styled((&entry == &entries.front() ? "" : "\n") + format_in_full(entry, past, colour));
        else
            print_styled(format_entry(entry, tool.clock, colour));
    }
    return entries.empty() ? Exit::nothing_found : Exit::ok;
}

Exit show_log(const Tool& tool, const Past& past, Options options) {
    for (const auto& typed : tool.arguments.operands) options.filter.paths.push_back(past.workspace().path_of(typed));
    return list(tool, past, past.entries(options.filter), options.patch, options.colour);
}

Exit show_day(const Tool& tool, const Past& past, Date day) {
    bool found = false;
    for (const auto& typed : tool.arguments.operands.empty() ? Strings{""} : tool.arguments.operands) {
        const auto under = past.workspace().path_of(typed);
        for (const auto& [path, text] : past.notes_on(day, under)) {
            const bool alone = path == under && tool.arguments.operands.size() == 1;
            tool.result(
                Value::map({{"path", path}, {"text", *text}}),
                fmt::format("{}{}", alone ? "" : fmt::format("========== {} ==========\n", path), trim(*text, "\n")));
            found = true;
        }
    }
    return found ? Exit::ok : Exit::nothing_found;
}

Exit show(const Tool& tool, const Past& past, const Options& options) {
    if (options.as_of) return show_day(tool, past, *options.as_of);
    auto entries = tool.arguments.operands.empty() ? past.entries({.limit = 1}) : std::vector<Entry>{};
    for (const auto& name : tool.arguments.operands) entries.push_back(past.find(name));
    return list(tool, past, entries, true, options.colour);
}

Exit why(const Tool& tool, const Workspace& workspace, const Past* past, bool colour) {
    static const Pattern place{R"((?s)^(.+):(\d{1,9})(?:-(\d{1,9}))?$)"};
    if (tool.arguments.operands.empty()) throw Error{"give the line as PATH:LINE"};
    bool first = true;
    for (const auto& operand : tool.arguments.operands) {
        const auto found = place.find(operand);
        if (found.empty()) throw Error{"'{}' is not of the form PATH:LINE", operand};
        const auto from = static_cast<std::size_t>(*parse_integer(found[2]));
        const auto to = found[3].empty() ? from : static_cast<std::size_t>(*parse_integer(found[3]));
        for (const auto& provenance : trace_lines(workspace, tool.clock, past, workspace.path_of(found[1]), from, to)) {
            if (!tool.arguments.json)
                print_styled((std::exchange(first, false) ? "" : "\n") +
                             format_provenance(provenance, tool.clock, colour));
            for (const auto& origin : tool.arguments.json ? provenance.origins : std::vector<Origin>{})
                print_record(origin_record(provenance, origin, tool.clock));
        }
    }
    return Exit::ok;
}

// Quietly, it only brings the table up to date, for the tools that read no git.
Exit show_statements(const Tool& tool, const Workspace& workspace) {
    if (tool.arguments.quiet) {
        follow_history(workspace, tool.clock);
        return Exit::ok;
    }
    Strings under;
    for (const auto& typed : tool.arguments.operands) under.push_back(workspace.path_of(typed));
    const auto statements = list_statements(workspace, tool.clock, under);
    for (const auto& statement : statements) tool.result(statement_record(statement), format_statement(statement));
    return statements.empty() ? Exit::nothing_found : Exit::ok;
}

void tell(const Tool& tool, const Decision& decision) {
    tool.report(decision_record(decision), trim(format_decision(decision)));
}

// One that fails does not stop the others.
bool decide(const Tool& tool, const Past& past, const std::string& name, bool accept) {
    try {
        tell(tool, accept ? accept_change(past, name) : reject_change(past, name));
        return true;
    } catch (const Error& error) {
        tool.conclude({error.what()});
        return false;
    }
}

// The end of the input is a 'q'.
char ask_for_key(std::size_t number, std::size_t count) {
    for (std::string line;;) {
        print(fmt::format("\n({}/{}) Accept this change [y,n,s,a,q,?]? ", number, count));
        finish_output();
        if (!std::getline(std::cin, line)) return print("\n"), 'q';
        if (const auto key = ascii_lower(trim(line));
            has(Strings{"y", "yes", "n", "no", "s", "skip", "a", "all", "q", "quit"}, key))
            return key[0];
        print(
            "y - accept it\nn - reject it for good\ns - skip it; it stays held\na - accept it and all after it\nq - quit; the rest stay held\n");
    }
}

Exit go_through(const Tool& tool, const Past& past, bool colour) {
    if (tool.arguments.json) throw Error{"--interactive does not go with --json"};
    auto entries = tool.arguments.operands.empty() ? past.pending() : std::vector<Entry>{};
    for (const auto& name : tool.arguments.operands)
        entries.push_back(entry_of(find_hold(pending_holds(past.log(), past.workspace()), name)));
    if (entries.empty()) tool.say("nothing is held for review");
    bool fine = true;
    char key = ' ';
    for (std::size_t i = 0; i < entries.size() && key != 'q'; ++i) {
        if (key != 'a') {
            print_styled((i == 0 ? "" : "\n") + format_in_full(entries[i], past, colour));
            key = ask_for_key(i + 1, entries.size());
        }
        if (key != 's' && key != 'q') fine = decide(tool, past, entries[i].record.change, key != 'n') && fine;
    }
    return fine ? Exit::ok : Exit::trouble;
}

Exit answer(const Tool& tool, const Past& past, const Options& options) {
    const Strings& names = tool.arguments.operands;
    if (names.empty() != options.all) throw Error{"give the ids of changes, or --all; see reme-review pending"};
    const bool accepts = tool.arguments.verb == "accept";
    bool fine = true;
    bool any = !options.all;
    const auto told = [&](const Decision& decision) {
        any = true;
        tell(tool, decision);
    };
    const auto failed = [&](const std::string& reason) {
        fine = false;
        tool.conclude({reason});
    };
    if (options.all) decide_all(past, accepts, told, failed);
    if (fine && !any) tool.say("nothing is held for review");
    for (const auto& name : names) fine = decide(tool, past, name, accepts) && fine;
    return fine ? Exit::ok : Exit::trouble;
}

Exit take_back(const Tool& tool, const Workspace& workspace, const Options& options) {
    const UndoRequest request{tool.arguments.operands, options.filter.run, options.last};
    if (!request.is_clear()) throw Error{"give commits, paths, --run ID or --last"};
    const auto decisions = undo({workspace, tool.clock, tool.settings.dream_sources}, request);
    for (const auto& decision : decisions) tell(tool, decision);
    if (decisions.empty()) tool.say("nothing to undo");
    return Exit::ok;
}

Exit run(const Tool& tool, const Options& options) {
    const std::string& verb = tool.arguments.verb;
    const Workspace workspace = tool.workspace(Access::read);
    if (verb == "pending" && !options.interactive) tool.refuse_operands();
    if (const Arguments& given = tool.arguments; given.verb_hint && !options.interactive &&
                                                 given.operands.front() != workspace.folders.digest &&
                                                 !exists(workspace.file(given.operands.front())))
        given.refuse_unknown_verb("a folder");
    if (verb == "statements") return show_statements(tool, workspace);
    if (verb == "undo") return take_back(tool, workspace, options);
    if (!Repository::exists_at(workspace.root)) {
        if (verb == "why") return why(tool, workspace, nullptr, options.colour);
        if (verb == "log" || verb == "pending" || options.as_of) return Exit::nothing_found;
        if (options.all) return tool.say("the digest has no history yet"), Exit::ok;
    }
    const Past past{workspace, tool.clock, tool.settings.dream_sources};
    if (options.interactive) return go_through(tool, past, options.colour);
    if (verb == "why") return why(tool, workspace, &past, options.colour);
    if (verb == "pending") return list(tool, past, past.pending(), options.patch, options.colour);
    if (verb == "log") return show_log(tool, past, options);
    return (verb == "show" ? show : answer)(tool, past, options);
}

}  // namespace

int main(int argc, char** argv) {
    Options options;
    EntryFilter& filter = options.filter;
    Command command{"reme-review", "[VERB] [PATH | COMMIT | ID | PATH:LINE]...",
                    "Audit the digest, review held changes, and take changes back."};
    command.verb("log", "List the changes, newest first; of the notes under PATH, if given");
    command.verb("show", "Show a change with its evidence and a word diff");
    command.verb("why", "Trace PATH:LINE back to its commit, daily note and message");
    command.verb("statements",
                 "List the statements with their kind, day and status; of the notes under PATH, if given");
    command.verb("pending", "List the changes that are held for review");
    command.verb("accept", "Apply held changes");
    command.verb("reject", "Turn held changes down for good");
    command.verb("undo", "Take commits back, keeping later edits; or put back the file at PATH");
    command.option("--since", "DATE", date_into(filter.since), "Leave out what is older than this day", {"log"});
    command.option("--until", "DATE", date_into(filter.until), "Leave out what is newer than this day", {"log"});
    command.option("--date", "DATE", [&](const std::string& day) { filter.since = filter.until = Date::require(day); },
                   "Only this day", {"log"});
    command.option("--action", "NAME", [&](const std::string& name) { filter.actions.push_back(require_action(name)); },
                   "Only this action, such as CORRECT (repeatable)", {"log"});
    command.option("--run", "ID", text_into(filter.run), "The commits of this dream", {"log", "undo"});
    command.option("-n,--limit", "N", count_into(filter.limit, 1), "List at most N", {"log"});
    command.flag("-p,--patch", options.patch, "Show each change in full", {"log", "pending"});
    command.option("--as-of", "DATE", date_into(options.as_of), "Print the notes under PATH as they were on that day",
                   {"show"});
    command.flag("--all", options.all, "Every held change", {"accept", "reject"});
    command.flag("-i,--interactive", options.interactive, "Go through the held changes one by one",
                 {"log", "pending", "accept", "reject"});
    command.flag("--last", options.last, "The latest change that stands", {"undo"});
    command.option("--color", "auto|always|never", colour_into(options.colour), "When to use colour (auto)");

    return run_tool(command, argc, argv, [&](const Tool& tool) { return run(tool, options); });
}
