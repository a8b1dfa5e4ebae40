#include "base/json.hpp"
#include "base/path.hpp"
#include "changes/unit.hpp"
#include "dialog/dialog.hpp"
#include "graph/attachments.hpp"
#include "graph/links.hpp"
#include "index/refresh.hpp"
#include "jobs/pending.hpp"
#include "jobs/step.hpp"
#include "notes/html.hpp"
#include "notes/listing.hpp"
#include "review/entries.hpp"
#include "secrets/redaction.hpp"
#include "workspace/day_index.hpp"
#include "workspace/tags.hpp"

namespace reme {
namespace {

constexpr std::uint64_t max_rendered_bytes = 5 << 20;
constexpr std::size_t max_backlinks = 200;

std::string render_other(const Workspace& workspace, const std::string& path, const Clock& clock) {
    if (parent_of(path) == workspace.dialog_folder()) {
        std::string html;
        std::size_t number = 0;
        for (const auto& [text, message] : read_dialog_lines(workspace, path, clock))
            if (++number; message) html += render_line(number, message->speaker.label(), message->text);
        return html;
    }
    if (media_type_of(path).starts_with("image/"))
        return render_markdown("![](image)", [&](auto&&...) { return path; });
    const bool is_resource = is_under(path, workspace.folders.resource);
    const bool is_converted = is_resource && has_rendition(workspace, path);
    if (!is_converted && media_type_of(path).ends_with("pdf")) throw Error{"{} is not text", path};
    const auto text = workspace.read_text(is_converted ? rendition_of(workspace, path) : path).value_or("");
    if (contains(text, {"\0", 1})) throw Error{"{} is not text", path};
    return render_preformatted(is_resource ? redact(text) : text);
}

void render_step(const Step& step) {
    const Workspace workspace = step.workspace();
    const auto path = step.path(workspace, "path", Access::read, Extension::markdown);
    require_file(workspace, path);
    if (file_size(workspace.file(path)) > max_rendered_bytes && !media_type_of(path).ends_with("pdf"))
        throw Error{"{} is too large to show, at over {} MiB", path, max_rendered_bytes >> 20};
    auto text = is_markdown(path) ? workspace.read_text(path).value_or("") : "";
    if (is_under(path, workspace.folders.resource)) text = redact(text);
    const Document document = parse_document(text, path);
    const Frontmatter& frontmatter = document.frontmatter;

    std::string html;
    std::vector<Neighbour> backlinks;
    Attachments attachments{workspace};
    with_index(workspace, Freshness::refresh, step.context.observer, [&](Index& index) {
        const Links links{index.snapshot(), workspace.links};
        backlinks = links.inlinks(path, max_backlinks);
        const auto resolve = [&](const std::string& target, bool is_relative) -> std::optional<std::string> {
            if (target.empty()) return path;
            const Link link{target, {}, is_relative};
            if (const auto note = links.resolve(link, path)) return std::string{index.snapshot().path(*note)};
            return attachments.resolve(link, path);
        };
        html = is_markdown(path) ? render_markdown(text, resolve) : render_other(workspace, path, step.context.clock);
    });
    const auto day = workspace.day_of(path);
    const auto bucket = bucket_of(workspace, path);
    step.reply(Value::map({{"path", path},
                           {"name", is_markdown(path) ? name_of(document, path) : std::string{file_name(path)}},
                           {"description", frontmatter.text("description")},
                           {"tags", tags_of(document)},
                           {"date", day ? Value{day->text()} : Value{}},
                           {"project", text_or_null(frontmatter.text("project"))},
                           {"bucket", bucket ? Value{bucket_names[static_cast<std::size_t>(*bucket)]} : Value{}},
                           {"fields", frontmatter.fields.is_map() ? frontmatter.fields : Value::map()},
                           {"html", html},
                           {"backlinks", Value::list_of(backlinks, [](const Neighbour& note) {
                                return Value::map({{"path", note.path}, {"name", note.name}});
                            })}}));
}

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
    for (const auto& entry : past.entries({.limit = 500})) {
        if (entry.record.run.empty() || !entry.record.is_change()) continue;
        if (dream.is_null())
            dream = Value::map({{"time", past.clock().text(entry.commit.time)}, {"run", entry.record.run}});
        if (entry.record.run == dream["run"].text()) dream.set("changes", ++changes);
    }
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

}  // namespace

StepKinds page_steps() {
    return {{"render_step", render_step}, {"timeline_step", timeline_step}, {"overview_step", overview_step}};
}

}  // namespace reme
