#include "agenda/answers.hpp"
#include "agenda/interests_file.hpp"
#include "base/path.hpp"
#include "cli/tool.hpp"
#include "proactive/refresh.hpp"
#include "workspace/places.hpp"

using namespace reme;

namespace {

struct Options {
    std::optional<Date> date;
    AgendaRequest agenda;
    std::string until;
    EngineChoice engine = EngineChoice::automatic;
};

Exit read(const Tool& tool, const Options& options) {
    tool.refuse_operands();
    const Date today = tool.clock.today();
    const Workspace workspace = tool.workspace(Access::read);
    AgendaRequest request = options.agenda;
    if (request.project == ".") request.project = project_at(current_folder(), workspace);
    const Agenda agenda = read_agenda(workspace, options.date.value_or(today), today, request);
    for (const auto& item : agenda.items) {
        Value record = interest_record(item.topic);
        record.merge(agenda_record(item).without("topic_id"));
        tool.result(record, trim(format_item(item, agenda.day), "\n"));
    }
    if (!agenda.items.empty() && !agenda.suppressed.empty())
        tool.say(fmt::format("and {} more; see reme-proactive --all", agenda.suppressed.size()));
    return agenda.items.empty() ? Exit::nothing_found : Exit::ok;
}

Exit refresh(const Tool& tool, const Options& options) {
    tool.refuse_operands();
    const Workspace workspace = tool.workspace(Access::read);
    Engine engine{options.engine, tool.config, workspace, tool.clock};
    const auto report =
        refresh_interests(workspace, options.date.value_or(tool.clock.today()), engine, tool.clock, tool.observer);
    tool.report(report_record(report), trim(format_report(report)));
    return tool.conclude(report.failures);
}

// Not read with the other flags, as it needs the day in the configured zone.
Date until_day(const Tool& tool, const Options& options) {
    try {
        return snooze_day(options.until, tool.clock.today());
    } catch (const Error& error) {
        throw Error{"--until: {}", error.what()};
    }
}

Exit answer(const Tool& tool, const Options& options, Answer given) {
    if (tool.arguments.operands.empty()) throw Error{"name a topic, by its id or by words of its title"};
    const Interest topic = answer_topic(tool.workspace(Access::read), tool.clock, join(tool.arguments.operands, " "),
                                        given, until_day(tool, options), tool.observer.warn);
    tool.report(interest_record(topic), describe(topic, given));
    return Exit::ok;
}

}  // namespace

int main(int argc, char** argv) {
    Options options;
    Command command{"reme-proactive", "[VERB] [TOPIC]", "Bring up what is unfinished."};
    command.verb("read", "Print the day's agenda");
    command.verb("refresh", "Find loose ends in the daily notes, and write interests.yaml");
    command.verb("done", "Close TOPIC, an id or words of its title");
    command.verb("dismiss", "Never bring TOPIC up again");
    command.verb("snooze", "Keep quiet about TOPIC for a while");
    command.verb("reopen", "Take back done, dismiss or snooze");
    command.option("--date", "DATE", date_into(options.date), "The day, if not today", {"read", "refresh"});
    command.flag("-a,--all", options.agenda.all, "Every open topic, snoozed and far off too", {"read"});
    command.option("-n,--limit", "N", count_into(options.agenda.limit, 1), "At most N topics (6)", {"read"});
    command.option("--min-confidence", "SCORE", fraction_into(options.agenda.min_confidence),
                   "Leave out fainter ones (0.4)", {"read"});
    command.option("--project", "NAME", text_into(options.agenda.project), "Leave out those of other projects",
                   {"read"});
    command.option("--until", "WHEN", text_into(options.until), "A date, a number of days, or \"friday\" (7)",
                   {"snooze"});
    engine_option(command, options.engine, "What finds the topics", {"refresh"});

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        for (const auto& [verb, given] : {std::pair{"done", Answer::done},
                                          {"dismiss", Answer::dismiss},
                                          {"snooze", Answer::snooze},
                                          {"reopen", Answer::reopen}})
            if (tool.arguments.verb == verb) return answer(tool, options, given);
        return tool.arguments.verb == "refresh" ? refresh(tool, options) : read(tool, options);
    });
}
