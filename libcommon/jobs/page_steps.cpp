#include "base/json.hpp"
#include "base/path.hpp"
#include "index/refresh.hpp"
#include "jobs/pending.hpp"
#include "jobs/step.hpp"
#include "notes/listing.hpp"
#include "notes/projects.hpp"
#include "recall/handover.hpp"
#include "review/entries.hpp"
#include "statements/rule_lists.hpp"
#include "workspace/day_index.hpp"

namespace reme {
namespace {

Value timeline_entry(const Workspace& workspace, const std::string& path) {
    const auto text = workspace.read_text(path).value_or("");
    const Document document = parse_document(text, path);
    const Value& fields = document.frontmatter.fields;
    return Value::map({{"path", path},
                       {"name", name_of(document, path)},
                       {"description", fields["description"].text()},
                       {"tags", document.frontmatter.tags()},
                       {"source", fields.has("source_resource")       ? "document"
                                  : fields.has("source_conversation") ? "conversation"
                                                                      : "hand"}});
}

void timeline_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const Strings names = list_folder(workspace.file(workspace.folders.daily));
    const auto before = step.date("before");
    Value days = Value::list();
    bool has_more = false;
    for (auto name = names.rbegin(); name != names.rend() && !has_more; ++name) {
        const auto day = Date::parse(*name);
        const Strings paths =
            !day || (before && day >= before) ? Strings{} : workspace.notes_under(workspace.day_folder(*day));
        has_more = !paths.empty() && days.items().size() == step.count("limit");
        if (paths.empty() || has_more) continue;
        days.push(Value::map({{"date", *name}, {"notes", Value::list_of(paths, [&](const auto& path) {
                                                    return timeline_entry(workspace, path);
                                                })}}));
    }
    step.reply(Value::map({{"days", days}, {"more", has_more}}));
}

// The last one that changed anything.
Value last_dream(const Past& past) {
    Value dream;
    std::size_t changes = 0;
    std::size_t others = 0;
    past.walk({}, [&](const Entry& entry) {
        const bool is_dreamt = !entry.record.run.empty() && entry.record.is_change();
        if (is_dreamt && dream.is_null())
            dream = Value::map({{"time", past.clock().text(entry.commit.time)}, {"run", entry.record.run}});
        if (is_dreamt && entry.record.run == dream["run"].text())
            dream.set("changes", ++changes);
        else
            ++others;
        return others < (dream.is_null() ? 500 : 20);
    });
    return dream;
}

void overview_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const JobContext& context = step.context;
    const Folders& folders = workspace.folders;
    const PendingWork work = pending_work({workspace, context.clock, context.settings.dream_sources});
    std::optional<Past> past;
    if (Repository::exists_at(workspace.root)) past.emplace(workspace, context.clock, context.settings.dream_sources);
    std::string model;
    std::string problem;
    try {
        if (Engine engine = step.engine(workspace); engine.model() != nullptr) model = engine.name();
    } catch (const Error& error) {
        problem = error.what();
    }
    std::size_t notes = 0;
    with_index(workspace, Freshness::refresh, context.observer,
               [&](Index& index) { notes = index.snapshot().totals().notes; });
    const Budget budget = read_budget(context.config);
    const Spent spent = Usage{State{workspace}, context.clock, budget}.spent_today();
    const auto waiting =
        std::count_if(work.resources.begin(), work.resources.end(), [](const auto& one) { return one.second.empty(); });
    step.reply(Value::map(
        {{"today", context.clock.today().text()},
         {"workspace", workspace.root},
         {"folders",
          Value::map({{"daily", folders.daily}, {"digest", folders.digest}, {"resource", folders.resource}})},
         {"is_empty", notes + work.messages + work.resources.size() == 0},
         {"pending", Value::map({{"messages", work.messages},
                                 {"notes", work.notes},
                                 {"resources", waiting},
                                 {"held", past ? past->pending().size() : 0}})},
         {"last_dream", past ? last_dream(*past) : Value{}},
         {"model", text_or_null(model)},
         {"model_problem", text_or_null(problem)},
         {"usage", Value::map({{"calls", spent.calls},
                               {"tokens", spent.tokens},
                               {"budget_calls", budget.enabled ? Value{budget.calls} : Value{}},
                               {"budget_tokens", budget.enabled ? Value{budget.tokens} : Value{}}})}}));
}

void browse_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const auto folder =
        step.text("path").empty() ? "" : step.path(workspace, "path", Access::read, Extension::as_given);
    const auto records = [](const Strings& paths) {
        return Value::list_of(paths, [](auto& path) {
            return Value::map({{"path", path}, {"name", file_name(path)}});
        });
    };
    const FolderEntries entries = entries_of(workspace, folder);
    step.reply(Value::map({{"folders", records(entries.folders)}, {"files", records(entries.files)}}));
}

void projects_step(const Step& step) {
    const Workspace workspace = step.workspace();
    step.reply(Value::map(
        {{"rules", rule_list_path(workspace, {})},
         {"projects", Value::list_of(list_projects(workspace, step.context.clock), [&](const ProjectSummary& one) {
              return Value::map({{"name", one.project}, {"rules", rule_list_path(workspace, one.project)}});
          })}}));
}

void hand_overs_step(const Step& step) {
    const HandOverRequest request{step.text("project"), step.count("limit").value_or(1)};
    step.reply(Value::list_of(last_hand_overs(request, step.workspace(), step.context.clock), [](const HandOver& one) {
        return Value::map({{"path", one.path},
                           {"date", one.day ? Value{one.day->text()} : Value{}},
                           {"branch", one.branch},
                           {"goal", one.goal},
                           {"last_request", one.last_request},
                           {"outcome", one.outcome},
                           {"open", one.open},
                           {"files", one.files}});
    }));
}

}  // namespace

StepKinds page_steps() {
    return {{"browse_step", browse_step},
            {"projects_step", projects_step},
            {"hand_overs_step", hand_overs_step},
            {"timeline_step", timeline_step},
            {"overview_step", overview_step}};
}

}  // namespace reme
