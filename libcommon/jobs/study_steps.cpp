#include "capture/flush.hpp"
#include "jobs/step.hpp"
#include "study/inputs.hpp"
#include "study/study.hpp"
#include "study/views.hpp"

namespace reme {
namespace {

StudyContext setting_of(const Step& step, const Workspace& workspace) {
    return study_setting(workspace, step.context.clock, step.context.config);
}

void reply_with(const Step& step, const StudyReport& report) {
    step.reply(report.log.empty() ? "nothing new" : join(report.log, "\n"), report_record(report));
    require_no_failures(report.failures);
}

void study_flush_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    Engine engine = step.engine(workspace);
    reply_with(step, consolidate_study(setting_of(step, workspace), {}, engine, step.context.observer));
}

void study_follow_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    Engine engine = step.engine(workspace);
    reply_with(step, follow_captured(setting_of(step, workspace), engine, step.context.observer));
}

void study_add_step(const Step& step) {
    const Clock& clock = step.context.clock;
    if (step.data["messages"].is_null() && step.data["results"].is_null()) throw Error{"give messages or results"};
    ResultOptions options{clock.today(), step.date("date")};
    if (!step.text("date_order").empty()) options.day_first = parse_date_order(step.text("date_order"));
    const auto results = read_results(step.data["results"], "results", options);
    Capture lesson{step.text("session_id"), {}, step.date("date")};
    if (!step.data["messages"].is_null())
        lesson.messages = read_messages({{Value::map({{"messages", step.data["messages"]}}), "messages"}}, clock);
    if (lesson.session.empty()) lesson.session = derive_session_id(lesson.messages);
    const Workspace workspace = step.workspace(Access::write);
    store_results(workspace, results, {}, step.flag("again"));
    store_conversation(workspace, lesson, clock, step.context.observer.warn);
    study_flush_step(step);
}

void study_merge_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const auto graph = step.text("graph").empty() ? std::nullopt : std::optional{parse_graph_kind(step.text("graph"))};
    reply_with(step, merge_concepts(setting_of(step, workspace), graph, step.text("from"), step.text("into")));
}

void study_rebuild_step(const Step& step) { reply_with(step, rebuild_study(setting_of(step, step.workspace()))); }

template <typename View>
void reply_with_view(const Step& step, View view_of) {
    const StudyStore store{step.workspace()};
    const StudyView view =
        view_of(store, ViewRequest{step.context.clock.today(), step.date("date"), step.context.settings.language});
    const bool is_data = step.text("format") == "json" && !view.records.empty();
    step.reply(is_data ? view.records[0] : Value{view.text},
               Value::map({{"records", Value::list_of(is_data ? std::vector<Value>{} : view.records, std::identity{})},
                           {"skipped", view.text.empty()}}));
    store.require_sound();
}

void study_recall_step(const Step& step) {
    reply_with_view(step, [&](const StudyStore& store, const ViewRequest& request) {
        return view_recall(store, request, step.text("question"));
    });
}

void study_graph_step(const Step& step) {
    reply_with_view(step, [&](const StudyStore& store, const ViewRequest&) {
        return view_graph(store, parse_graph_kind(step.text("graph")), step.text("format"), step.flag("all"));
    });
}

}  // namespace

StepKinds study_steps() {
    return {{"study_add_step", study_add_step},
            {"study_flush_step", study_flush_step},
            {"study_follow_step", study_follow_step},
            {"study_show_step", [](const Step& step) { reply_with_view(step, view_today); }},
            {"study_daily_step", [](const Step& step) { reply_with_view(step, view_day); }},
            {"study_weekly_step", [](const Step& step) { reply_with_view(step, view_week); }},
            {"study_recall_step", study_recall_step},
            {"study_graph_step", study_graph_step},
            {"study_merge_step", study_merge_step},
            {"study_rebuild_step", study_rebuild_step}};
}

}  // namespace reme
