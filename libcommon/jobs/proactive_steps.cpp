#include "agenda/answers.hpp"
#include "agenda/interests_file.hpp"
#include "jobs/step.hpp"
#include "proactive/refresh.hpp"

namespace reme {
namespace {

void proactive_refresh_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    const JobContext& context = step.context;
    Engine engine = step.engine(workspace);
    const auto report = refresh_interests(workspace, step.day(), engine, context.clock, context.observer);
    step.reply(trim(format_report(report)), Value::map({{"proactive", report_record(report)}}));
    require_no_failures(report.failures);
}

// Further back than the day itself, the topics whose evidence lies within the horizon, due or not.
Agenda agenda_for(const Step& step, const Workspace& workspace, Date day) {
    const std::size_t horizon = std::min<std::size_t>(step.count("horizon_days").value_or(1), 36500);
    AgendaRequest request{.all = step.flag("all") || horizon > 1};
    request.min_confidence = step.data["min_confidence"].number().value_or(request.min_confidence);
    request.limit = step.count("limit").value_or(request.limit);
    if (step.data.has("project")) request.project = step.text("project");
    Agenda agenda = read_agenda(workspace, day, horizon > 1 ? day : step.context.clock.today(), request);
    if (horizon > 1)
        std::erase_if(agenda.items, [&](const Agenda::Item& item) {
            return item.topic.last_evidence_at <= day - static_cast<int>(horizon) || item.topic.snoozed_until > day;
        });
    return agenda;
}

void proactive_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const Date day = step.day();
    const InterestsFile file = read_interests(workspace, day).value_or(InterestsFile{});
    const Agenda agenda = agenda_for(step, workspace, day);
    Value topics = Value::list();
    for (const auto* items : {&agenda.items, &agenda.suppressed})
        for (const auto& item : *items)
            if (items == &agenda.items || item.why == beyond_limit) topics.push(interest_record(item.topic));
    const bool skipped = agenda.items.empty();
    const auto summary = skipped ? fmt::format("Skipped: nothing to bring up on {}", day.text())
                                 : fmt::format("{} for {}", counted(topics.items().size(), "topic"), day.text());
    Value answer =
        Value::map({{"summary", summary}, {"topics", topics}, {"agenda", Value::list_of(agenda.items, agenda_record)}});
    if (step.flag("include_content", true)) answer.set("content", file.text);
    Value metadata = Value::map({{"date", day.text()},
                                 {"path", interests_path(workspace, day)},
                                 {"content", ""},
                                 {"skipped", skipped},
                                 {"error", ""},
                                 {"push", agenda.push},
                                 {"generated_at", file.generated_at}});
    metadata.merge(answer);
    step.reply(skipped ? Value{summary} : answer, metadata);
}

template <Answer given>
void answer_step(const Step& step) {
    const Clock& clock = step.context.clock;
    const Interest topic = answer_topic(step.workspace(), clock, step.text("id"), given,
                                        snooze_day(step.text("until"), clock.today()), step.context.observer.warn);
    step.reply(describe(topic, given), Value::map({{"topic", interest_record(topic)}}));
}

// The Python ReMe has five stages, and our first does the work of all.
void later_stage_step(const Step& /*step*/) {}

}  // namespace

StepKinds proactive_steps() {
    return {{"proactive_refresh_step", proactive_refresh_step},
            {"proactive_extract_step", proactive_refresh_step},
            {"proactive_topics_step", later_stage_step},
            {"proactive_plan_step", later_stage_step},
            {"proactive_agenda_step", later_stage_step},
            {"proactive_finish_step", later_stage_step},
            {"proactive_step", proactive_step},
            {"proactive_done_step", answer_step<Answer::done>},
            {"proactive_dismiss_step", answer_step<Answer::dismiss>},
            {"proactive_snooze_step", answer_step<Answer::snooze>},
            {"proactive_reopen_step", answer_step<Answer::reopen>}};
}

}  // namespace reme
