#include "base/json.hpp"
#include "dialog/dialog.hpp"
#include "dream/report.hpp"
#include "import/import.hpp"
#include "jobs/nightly.hpp"
#include "jobs/step.hpp"
#include "workspace/names.hpp"
#include "workspace/places.hpp"

namespace reme {
namespace {

std::string project_for(const Step& step, const Workspace& workspace) {
    if (step.data.has("project")) return one_line(step.text("project"));
    return step.context.folder.empty() ? "" : Places{workspace}.enter(step.context.folder);
}

void capture_and_reply(const Step& step, const Workspace& workspace, const Capture& batch) {
    const JobContext& context = step.context;
    capture(workspace, batch, context.clock, context.observer.warn);
    Engine engine = step.engine(workspace);
    const auto report =
        flush_sessions(workspace, {batch.session}, {step.text("memory_hint")}, engine, context.clock, context.observer);
    if (!report.failures.empty()) throw Error{"{}", report.failures.front()};
    for (const auto& failure :
         follow_captured(study_setting(workspace, context.clock, context.config), engine, context.observer).failures)
        context.observer.warn(failure);
    const WrittenDay last = report.written.empty()
                                ? WrittenDay{batch.session, batch.day.value_or(context.clock.today())}
                                : report.written.back();
    step.reply(report.written.empty() ? "nothing new" : describe(last),
               Value::map({{"date", last.day.text()},
                           {"path", text_or_null(last.path)},
                           {"created", last.created},
                           {"modified", !last.path.empty()},
                           {"n_messages", batch.messages.size()},
                           {"source_conversation", "[[" + dialog_path(workspace, batch.session) + "]]"}}));
}

void auto_memory_step(const Step& step) {
    Capture batch{.messages = read_messages({{Value::map({{"messages", step.data["messages"]}}), "messages"}},
                                            step.context.clock),
                  .day = step.date("date")};
    for (auto& message : batch.messages) message.is_relayed = step.flag("relayed");
    batch.session = step.text("session_id").empty() ? derive_session_id(batch.messages) : step.text("session_id");
    require_file_name(batch.session, "the session id");
    const Workspace workspace = step.workspace(Access::write);
    batch.project = project_for(step, workspace);
    capture_and_reply(step, workspace, batch);
}

void auto_memory_cc_step(const Step& step) {
    const auto transcript = find_claude_transcript(step.text("session_id"));
    if (!transcript) return step.reply("there is no transcript of that session", Value::map({{"skipped", true}}));
    const Workspace workspace = step.workspace(Access::write);
    Engine engine = step.engine(workspace);
    const auto report = import_files({*transcript}, workspace, &engine, step.context.clock, step.context.observer,
                                     step.text("memory_hint"));
    if (!report.failures.empty()) throw Error{"{}", report.failures.front()};
    step.reply(report.messages == 0 ? "nothing new" : "stored " + counted(report.messages, "message"),
               Value::map({{"skipped", report.messages == 0},
                           {"n_messages", report.messages},
                           {"path", report.notes.empty() ? Value{} : Value{report.notes.back()}}}));
}

void remember_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    capture_and_reply(step, workspace,
                      statement_to_remember(step.text("text"), step.day(), project_for(step, workspace)));
}

DreamRequest dream_request(const Step& step) {
    return {step.date("date"), step.count("scan_days").value_or(DreamRequest{}.days), step.count("max_units"),
            step.text("hint")};
}

void reply_with(const Step& step, const DreamRequest& request, const DreamReport& report, const Strings& errors) {
    Strings created;
    Strings updated;
    Strings modified;
    for (const auto& outcome : report.outcomes) {
        if (outcome.status != Outcome::Status::applied) continue;
        add_once(outcome.change.action == Action::create ? created : updated, outcome.change.path);
        add_once(modified, outcome.change.path);
    }
    const auto summary = fmt::format("AutoDream completed\n{}", trim(format_report(report, false)));
    const Value dream = Value::map({{"date", request.date.value_or(step.context.clock.today()).text()},
                                    {"scan_days", request.days},
                                    {"hint", request.hint},
                                    {"files_changed", report.notes_read.size()},
                                    {"changed_paths", report.notes_read},
                                    {"nodes_created", created},
                                    {"nodes_updated", updated},
                                    {"modified_paths", modified},
                                    {"changes", Value::list_of(report.outcomes, outcome_record)},
                                    {"held", report.waiting},
                                    {"warnings", Value::list()},
                                    {"errors", errors},
                                    {"summary", errors.empty() ? summary : "AutoDream failed"}});
    step.reply(summary, Value::map({{"modified", !modified.empty()}, {"dream", dream}}));
    require_no_failures(errors);
}

// `only_reads` for the stages that write nothing.
void with_dream(const Step& step, bool only_reads, const std::function<void(Dream&, const DreamRequest&)>& work) {
    const DreamRequest request = dream_request(step);
    const Workspace workspace = step.workspace(Access::write);
    Engine engine = step.engine(workspace);
    Dream dream{{workspace, step.context.clock, step.context.settings.dream_sources, false, only_reads},
                request,
                engine,
                step.context.observer};
    work(dream, request);
    require_no_failures(troubles_in(dream.report()));
}

std::vector<JsonRecord> records_at(const Step& step, const char* key) {
    std::vector<JsonRecord> records;
    for (const auto& item : step.data[key].items())
        records.push_back({item, fmt::format("{}: item {}", key, records.size() + 1)});
    return records;
}

void auto_dream_step(const Step& step) {
    with_dream(step, false, [&](Dream& dream, const DreamRequest& request) {
        dream.run();
        reply_with(step, request, dream.report(), troubles_in(dream.report()));
    });
}

void dream_extract_step(const Step& step) {
    with_dream(step, true, [&](Dream& dream, const DreamRequest&) {
        step.reply(step.data.set("units", Value::list_of(dream.extract(), unit_record)));
    });
}

void dream_integrate_step(const Step& step) {
    with_dream(step, true, [&](Dream& dream, const DreamRequest&) {
        step.reply(step.data.set(
            "changes", Value::list_of(dream.integrate(parse_units(records_at(step, "units"))), change_record)));
    });
}

void dream_finish_step(const Step& step) {
    with_dream(step, false, [&](Dream& dream, const DreamRequest& request) {
        dream.apply(parse_changes(records_at(step, "changes")));
        reply_with(step, request, dream.report(), troubles_in(dream.report()));
    });
}

void auto_tag_step(const Step& step) {
    with_dream(step, false, [](Dream& dream, const DreamRequest&) { dream.tag(); });
}

void nightly_step(const Step& step) {
    const DreamRequest request = dream_request(step);
    const Workspace workspace = step.workspace(Access::write);
    Engine engine = step.engine(workspace);
    const auto report = run_nightly({workspace, step.context.clock, step.context.settings.dream_sources}, request,
                                    step.context.config, engine, step.context.observer);
    reply_with(step, request, report.dream, report.failures);
}

}  // namespace

StepKinds workflow_steps() {
    return {{"auto_memory_step", auto_memory_step},
            {"auto_memory_cc_step", auto_memory_cc_step},
            {"remember_step", remember_step},
            {"auto_dream_step", auto_dream_step},
            {"dream_extract_step", dream_extract_step},
            {"dream_integrate_step", dream_integrate_step},
            {"dream_finish_step", dream_finish_step},
            {"auto_tag_step", auto_tag_step},
            {"nightly_step", nightly_step}};
}

}  // namespace reme
