#include "base/json.hpp"
#include "base/path.hpp"
#include "capture/flush.hpp"
#include "cli/tool.hpp"
#include "study/inputs.hpp"
#include "study/study.hpp"
#include "study/views.hpp"

using namespace reme;

namespace {

struct Options {
    std::string encoding;
    std::optional<Date> date;
    std::optional<bool> day_first;
    std::optional<std::string> session;
    std::optional<GraphKind> graph;
    std::string format = "table";
    bool all = false;
    bool again = false;
    StudyRequest flush;
    EngineChoice engine = EngineChoice::automatic;
};

Exit conclude(const Tool& tool, const StudyReport& report) {
    if (report.failures.empty() || !report.log.empty() || tool.arguments.json)
        tool.report(report_record(report), report.log.empty() ? "nothing new" : join(report.log, "\n"));
    return tool.conclude(report.failures);
}

Exit flush(const Tool& tool, const Workspace& workspace, const Options& options) {
    Engine engine{options.engine, tool.config, workspace, tool.clock};
    return conclude(tool, consolidate_study(study_setting(workspace, tool.clock, tool.config), options.flush, engine,
                                            tool.observer));
}

Exit add(const Tool& tool, const Options& options) {
    const ResultOptions reading{tool.clock.today(), options.date, options.day_first};
    std::vector<std::pair<std::string, std::vector<Result>>> sheets;
    std::vector<Capture> lessons;
    for (const auto& input : tool.inputs("messages as JSON, or results as CSV or JSON,", options.encoding)) {
        const auto source = exists(input.name) ? std::string{file_name(input.name)} : "";
        if (const auto text = trim(input.text); !text.starts_with('[') && !text.starts_with('{')) {
            sheets.emplace_back(source, read_results(std::string_view{input.text}, input.name, reading));
            continue;
        }
        const auto records = parse_json_records(input.text, input.name);
        Value list = Value::list_of(records, [](const JsonRecord& record) { return record.value; });
        if (records.size() == 1 && records[0].value["results"].is_list()) list = records[0].value["results"];
        if (are_results(list)) {
            sheets.emplace_back(source, read_results(list, input.name, reading));
            continue;
        }
        const auto messages = read_messages(records, tool.clock);
        lessons.push_back({options.session.value_or(derive_session_id(messages)), messages, options.date});
    }
    const Workspace workspace = tool.workspace(Access::write);
    for (const auto& [source, results] : sheets)
        if (const std::size_t known = results.size() - store_results(workspace, results, source, options.again);
            known > 0)
            tool.say(fmt::format("passed over {} stored before; --again counts them anew", counted(known, "result")));
    for (const auto& lesson : lessons) store_conversation(workspace, lesson, tool.clock, tool.observer.warn);
    return flush(tool, workspace, options);
}

StudyView view_for(const Tool& tool, const StudyStore& store, const Options& options) {
    const auto& verb = tool.arguments.verb;
    const Strings& operands = tool.arguments.operands;
    const ViewRequest request{tool.clock.today(), options.date, tool.settings.language};
    if (verb == "recall") return view_recall(store, request, tool.operand_text("the question"));
    if (verb == "graph") {
        if (operands.size() > 1) throw Error{"graph takes no '{}'; see --help", operands[1]};
        return view_graph(store, parse_graph_kind(operands.empty() ? "knowledge" : operands[0]), options.format,
                          options.all);
    }
    tool.refuse_operands();
    return verb == "daily"    ? view_day(store, request)
           : verb == "weekly" ? view_week(store, request)
                              : view_today(store, request);
}

Exit show(const Tool& tool, const Options& options) {
    const StudyStore store{tool.workspace(Access::read)};
    const StudyView view = view_for(tool, store, options);
    if (tool.arguments.json)
        for (const auto& record : view.records) print_record(record);
    else
        print(view.text);
    return view.text.empty() && store.problems.empty() ? Exit::nothing_found : tool.conclude(store.problems);
}

}  // namespace

int main(int argc, char** argv) {
    Options options;
    Command command{"reme-study", "[VERB] [FILE... | QUESTION | GRAPH | FROM INTO]",
                    "Keep a learner's memory, and plan their reviews."};
    command.verb("show", "What to study today, and why");
    command.verb("add", "Take in a tutoring conversation or graded results, from FILE or stdin");
    command.verb("flush", "Consolidate what is pending");
    command.verb("daily", "Print a day's summary");
    command.verb("weekly", "Print the plan for the coming week");
    command.verb("graph", "Print the knowledge or the error graph");
    command.verb("recall", "Print what a tutor should know for QUESTION");
    command.verb("merge", "Make FROM another name for INTO");
    command.verb("rebuild", "Make the graphs again from the recorded days and merges");
    command.option("--date", "DATE", date_into(options.date), "The day, if not today",
                   {"show", "add", "daily", "weekly"});
    command.option("--date-order", "dmy|mdy",
                   [&](const std::string& text) { options.day_first = parse_date_order(text); },
                   "How to read a date such as 03/04/2026", {"add"});
    encoding_option(command, options.encoding, {"add"});
    command.option("-s,--session", "ID", text_into(options.session), "The conversation's id", {"add"});
    command.flag("--again", options.again, "Count results that look like stored ones", {"add"});
    command.flag("--retry", options.flush.retry, "Take days that were parked after three failures", {"flush"});
    command.option("--redo", "DATE", date_into(options.flush.redo), "Make that day again from its input", {"flush"});
    command.choice("--format", "table|json|dot|mermaid", options.format, "How to print it (table)", {"graph"});
    command.flag("-a,--all", options.all, "Archived nodes too", {"graph"});
    command.option("--graph", "knowledge|error",
                   [&](const std::string& name) { options.graph = parse_graph_kind(name); }, "Where both have FROM",
                   {"merge"});
    engine_option(command, options.engine, "What reads a conversation", {"add", "flush"});

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        const auto& verb = tool.arguments.verb;
        const Strings& operands = tool.arguments.operands;
        if (verb == "add") return add(tool, options);
        if (verb != "flush" && verb != "merge" && verb != "rebuild") return show(tool, options);
        if (verb == "merge" && operands.size() != 2)
            throw Error{"merge takes two labels, FROM and INTO; quote one that has spaces"};
        if (verb != "merge") tool.refuse_operands();
        const Workspace workspace = tool.workspace(Access::read);
        if (verb == "flush") return flush(tool, workspace, options);
        const StudyContext setting = study_setting(workspace, tool.clock, tool.config);
        return conclude(tool, verb == "merge" ? merge_concepts(setting, options.graph, operands[0], operands[1])
                                              : rebuild_study(setting));
    });
}
