#include "base/base64.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "jobs/step.hpp"
#include "resource/intake.hpp"
#include "resource/watch.hpp"

namespace reme {
namespace {

Value result_record(const ResourceResult& result, const Value& changes) {
    using Action = ResourceResult::Action;
    std::string change = result.action == Action::created                                    ? "added"
                         : result.action == Action::deleted || result.action == Action::kept ? "deleted"
                                                                                             : "modified";
    for (const auto& asked : changes.items())
        if (asked["path"].text() == result.resource && asked.has("change")) change = asked["change"].text();
    return Value::map({{"success", result.action != Action::failed},
                       {"path", result.resource},
                       {"change", change},
                       {"answer", describe(result)},
                       {"metadata", Value::map({{"path", text_or_null(result.note)},
                                                {"action", result.action_name()},
                                                {"reason", result.reason},
                                                {"created", result.action == Action::created},
                                                {"modified", result.changes_note()},
                                                {"source_resource", "[[" + result.resource + "]]"}})}});
}

// What is on disk decides what is done with a path, whichever change the caller names.
void auto_resource_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    ScanRequest request{.include_images = step.flag("include_images", true), .retry = step.flag("retry")};
    if (!step.data["changes"].is_null()) request.paths.emplace();
    for (const auto& change : step.data["changes"].items()) {
        const auto& path = (change.has("path") ? change["path"] : change["file_path"]).text();
        if (path.empty()) throw Error{"each of the changes needs a path"};
        request.paths->push_back(workspace.path_of(path));
    }
    Engine engine = step.engine(workspace);
    const auto results = scan_resources(workspace, request, engine, step.context.clock, step.context.observer);
    Strings lines;
    for (const auto& result : results) lines.push_back(describe(result));
    const Value records =
        Value::list_of(results, [&](const auto& result) { return result_record(result, step.data["changes"]); });
    step.reply(lines.empty() ? "nothing new" : join(lines, "\n"),
               Value::map({{"processed", results.size()},
                           {"modified",
                            std::any_of(results.begin(), results.end(), std::mem_fn(&ResourceResult::changes_note))},
                           {"results", step.data.set("results", records)}}));
    require_no_failures(failures_in(results));
}

void upload_step(const Step& step) {
    const Workspace workspace = step.workspace(Access::write);
    const Clock& clock = step.context.clock;
    Incoming incoming{std::string{file_name(step.text("name"))}, from_base64(step.text("content"))};
    const auto path = store_resource(workspace, std::move(incoming), clock.today(), clock);
    Engine engine = step.engine(workspace);
    const auto results = scan_resources(workspace, {Strings{path}}, engine, clock, step.context.observer);
    require_no_failures(failures_in(results));
    const ResourceResult result = results.empty() ? ResourceResult{path, ResourceResult::Action::skipped} : results[0];
    step.reply(Value::map({{"path", path},
                           {"note", text_or_null(result.note)},
                           {"action", result.action_name()},
                           {"reason", result.reason}}));
}

void watch_resources_step(const Step& step) {
    const JobContext& context = step.context;
    const Workspace workspace = step.workspace(Access::write);
    const auto scan = [&] {
        const Clock clock{context.settings.timezone};
        Engine engine = step.engine(workspace, &clock);
        return scan_resources(workspace, {.include_images = step.flag("include_images", true)}, engine, clock,
                              {context.observer.warn});
    };
    const double interval = std::max(
        step.settings["poll_interval"].number().value_or(step.data["poll_interval"].number().value_or(2)), 0.05);
    watch_resources(workspace, interval, scan, [&](const ResourceResult& result) {
        (result.action >= ResourceResult::Action::waiting ? context.observer.warn
                                                          : context.observer.progress)(describe(result));
    });
}

}  // namespace

StepKinds resource_steps() {
    return {{"auto_resource_step", auto_resource_step},
            {"auto_text_resource_step", auto_resource_step},
            {"auto_image_resource_step", auto_resource_step},
            {"upload_step", upload_step},
            {"watch_resources_step", watch_resources_step}};
}

}  // namespace reme
