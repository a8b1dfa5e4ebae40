#include "jobs/step.hpp"
#include "review/presentation.hpp"
#include "review/undo.hpp"

namespace reme {
namespace {

void with_past(const Step& step, const std::function<void(const Past&)>& work) {
    const Workspace workspace = step.workspace();
    work(Past{workspace, step.context.clock, step.context.settings.dream_sources});
}

void reply_with_entries(const Step& step, const char* if_none,
                        const std::function<std::vector<Entry>(const Past&)>& find) {
    std::vector<Entry> entries;
    if (Repository::exists_at(step.workspace().root)) with_past(step, [&](const Past& past) { entries = find(past); });
    std::string text;
    for (const auto& entry : entries) text += format_entry(entry, step.context.clock, false);
    step.reply(entries.empty() ? if_none : trim(text),
               Value::map({{"changes", Value::list_of(entries, [&](const Entry& entry) {
                                return entry_record(entry, step.context.clock);
                            })}}));
}

void reply_with_decisions(const Step& step, const std::vector<Decision>& decisions) {
    std::string text;
    for (const auto& decision : decisions) text += format_decision(decision);
    step.reply(decisions.empty() ? "nothing to undo" : trim(text),
               Value::map({{"decisions", Value::list_of(decisions, decision_record)}}));
}

void log_step(const Step& step) {
    EntryFilter filter{{}, {}, step.date("start_date"), step.date("end_date"), step.text("run"), step.count("limit")};
    if (!step.text("path").empty())
        filter.paths = {note_path(step.workspace(), step.text("path"), Access::read, Extension::unless_folder)};
    if (!step.text("action").empty()) filter.actions = {require_action(step.text("action"))};
    reply_with_entries(step, "no changes", [&](const Past& past) { return past.entries(filter); });
}

void pending_step(const Step& step) {
    reply_with_entries(step, "nothing is held for review", [](const Past& past) { return past.pending(); });
}

void show_step(const Step& step) {
    with_past(step, [&](const Past& past) {
        const Entry entry = past.find(step.text("id"));
        Value record = full_entry_record(entry, past);
        record.set("words", word_records(entry, past));
        step.reply(trim(format_in_full(entry, past, false)), Value::map({{"change", record}}));
    });
}

void why_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const Clock& clock = step.context.clock;
    std::optional<Past> past;
    if (Repository::exists_at(workspace.root)) past.emplace(workspace, clock, step.context.settings.dream_sources);
    const std::size_t first = step.count("line").value_or(0);
    Strings texts;
    Value origins = Value::list();
    for (const auto& provenance : trace_lines(workspace, clock, past ? &*past : nullptr,
                                              step.path(workspace, "path", Access::read, Extension::markdown), first,
                                              step.count("end_line").value_or(first))) {
        texts.push_back(format_provenance(provenance, clock, false));
        for (const auto& origin : provenance.origins) origins.push(origin_record(provenance, origin, clock));
    }
    step.reply(trim(join(texts, "\n")), Value::map({{"origins", origins}}));
}

void accept_step(const Step& step) {
    with_past(step, [&](const Past& past) { reply_with_decisions(step, {accept_change(past, step.text("id"))}); });
}

void reject_step(const Step& step) {
    with_past(step, [&](const Past& past) { reply_with_decisions(step, {reject_change(past, step.text("id"))}); });
}

void undo_step(const Step& step) {
    const UndoRequest request{step.data["commit"].texts(), step.text("run"), step.flag("last")};
    if (!request.is_clear()) throw Error{"give one of commit, run and last"};
    const Workspace workspace = step.workspace();
    reply_with_decisions(step, undo({workspace, step.context.clock, step.context.settings.dream_sources}, request));
}

}  // namespace

StepKinds review_steps() {
    return {{"review_log_step", log_step},  {"review_pending_step", pending_step}, {"review_show_step", show_step},
            {"review_why_step", why_step},  {"review_accept_step", accept_step},   {"review_reject_step", reject_step},
            {"review_undo_step", undo_step}};
}

}  // namespace reme
