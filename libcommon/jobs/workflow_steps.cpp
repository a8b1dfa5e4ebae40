#include "base/path.hpp"
#include "dialog/dialog.hpp"
#include "dream/report.hpp"
#include "jobs/step.hpp"
#include "memory/memory.hpp"
#include "workspace/names.hpp"
#include "workspace/project.hpp"

namespace reme {

void auto_memory_step(const JobContext& context, const Value& arguments, Response& response) {
    Capture batch{
        .messages = read_messages({{Value::map({{"messages", arguments["messages"]}}), "messages"}}, context.clock),
        .day = date_argument(arguments, "date")};
    const auto& given = arguments["session_id"].text();
    const auto session = batch.session = given.empty() ? derive_session_id(batch.messages) : given;
    require_file_name(session, "the session id");
    const Workspace workspace = context.open_workspace(Access::write);
    batch.project =
        arguments.has("project") ? one_line(arguments["project"].text()) : project_at(current_folder(), workspace);
    const Date day = batch.day.value_or(context.clock.today());
    const std::size_t count = batch.messages.size();
    capture(workspace, std::move(batch), context.clock, context.observer.warn);

    Engine engine{EngineChoice::automatic, context.config, workspace, context.clock};
    const auto report = flush_sessions(workspace, {session}, {arguments["memory_hint"].text()}, engine, context.clock,
                                       context.observer);
    if (!report.failures.empty()) throw Error{"{}", report.failures.front()};
    const WrittenDay last = report.written.empty() ? WrittenDay{session, day} : report.written.back();
    response.answer = report.written.empty() ? "nothing new" : describe(last);
    response.metadata.merge(Value::map({{"date", last.day.text()},
                                        {"path", last.path.empty() ? Value{} : Value{last.path}},
                                        {"created", last.created},
                                        {"modified", !last.path.empty()},
                                        {"n_messages", count},
                                        {"source_conversation", "[[" + dialog_path(workspace, session) + "]]"}}));
}

void auto_dream_step(const JobContext& context, const Value& arguments, Response& response) {
    const DreamRequest request{date_argument(arguments, "date"),
                               count_argument(arguments, "scan_days").value_or(DreamRequest{}.days),
                               count_argument(arguments, "max_units"), arguments["hint"].text()};
    const Workspace workspace = context.open_workspace(Access::write);
    Engine engine{EngineChoice::automatic, context.config, workspace, context.clock};
    Dream dream{{workspace, context.clock, context.settings.dream_sources}, request, engine, context.observer};
    dream.run();

    const DreamReport& report = dream.report();
    Strings created;
    Strings updated;
    for (const auto& outcome : report.outcomes)
        if (outcome.status == Outcome::Status::applied)
            add_once(outcome.change.action == Action::create ? created : updated, outcome.change.path);
    const Strings errors = troubles_in(report);
    response.metadata.merge(
        Value::map({{"modified", !created.empty() || !updated.empty()},
                    {"dream", Value::map({{"date", request.date.value_or(context.clock.today()).text()},
                                          {"changed_paths", report.notes_read},
                                          {"nodes_created", created},
                                          {"nodes_updated", updated},
                                          {"changes", Value::list_of(report.outcomes, outcome_record)},
                                          {"errors", errors}})}}));
    if (!errors.empty()) throw Error{"{}", join(errors, "; ")};
    response.answer = fmt::format("AutoDream completed\n{}", trim(format_report(report, false)));
}

}  // namespace reme
