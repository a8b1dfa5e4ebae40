#include "server/host_tools.hpp"

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "base/stop.hpp"
#include "base/yaml.hpp"
#include "config/assignment.hpp"
#include "config/service.hpp"
#include "hooks/consolidation.hpp"
#include "jobs/arguments.hpp"
#include "model/embeddings.hpp"
#include "secrets/redaction.hpp"
#include "server/agent_tools.hpp"
#include "server/assets.hpp"
#include "server/host_timer.hpp"
#include "server/mcp_client.hpp"
#include "server/serve.hpp"
#include "server/workers.hpp"
#include "vectors/watching.hpp"
#include "workspace/places.hpp"

namespace reme {
namespace {

std::vector<Job> own_tools(Host host) {
    const Value definitions = parse_yaml(embedded::host_tools_yaml, "host_tools.yaml");
    std::vector<Job> jobs;
    for (const auto& name : definitions.keys()) {
        const Value& entry = definitions[name];
        if (host == Host::other && entry.has("needs_hooks")) continue;
        if (host != Host::other && name == "reme_brief") continue;
        jobs.push_back({.name = name,
                        .description = entry["description"].text(),
                        .parameters = entry["parameters"],
                        .defaults = Value::map(),
                        .read_only = entry.has("read_only"),
                        .destructive = entry.has("destructive"),
                        .panel = entry["panel"].text()});
    }
    return jobs;
}

Response read_settings_tool(const HostLink& link) {
    const Strings& keys = option_schemas().keys();
    Value layout = Value::list();
    auto begin = keys.begin();
    for (const auto& [title, next] : {std::pair{"Connection", "autoRecall"},
                                      {"Recall", "autoMemoryEnabled"},
                                      {"Recording", "autoDreamEnabled"},
                                      {"Consolidation", "language"},
                                      {"General", ""}}) {
        const auto end = std::find(begin, keys.end(), next);
        layout.push(Value::map({{"title", title}, {"fields", Strings{std::exchange(begin, end), end}}}));
    }
    return {to_json(link.options.values, Indent::yes), true,
            Value::map({{"schema", Value::map({{"type", "object"}, {"properties", option_schemas()}})},
                        {"values", link.options.values},
                        {"layout", layout},
                        {"problems", link.options.problems}})};
}

// What chooses a folder, lifts an exclusion or spends money is not for an agent to change.
Response update_settings_tool(const HostLink& link, const Value& patch) {
    if (patch.keys().empty()) throw Error{"set must name a setting"};
    for (const auto& key : patch.keys())
        if (option_schemas()[key].has("readOnly"))
            throw Error{"{} can be changed only in {}", key, own_file(link.host, "config.json")};
    // Nor may one call of a misled agent send all that is said to a stranger.
    const auto& url = patch["mcpUrl"].text();
    if (const auto name = host_in_url(url); name && url != link.options.service_url && !is_loopback_name(*name))
        throw Error{"an mcpUrl on another machine can be set only in {}", own_file(link.host, "config.json")};
    update_options(link.host, patch);
    const Value saved = Value::map({{"values", read_options(link.host).values}});
    return {saved, true, saved};
}

Response status_tool(const HostLink& link) {
    const Value status = status_from_tool(link);
    return {status["summary"], true, status};
}

Response dream_tool(const HostLink& link, const Value& data) {
    Consolidation request;
    if (!trim(data["date"].text()).empty()) request.date = parse_day(data["date"].text());
    if (data.has("hint")) request.hint = data["hint"].text();
    return {trim(consolidate(link, request))};
}

std::string project_here(const HostLink& link) {
    return Places{Workspace{link.root}}.project_of({current_folder(), {}, true});
}

Response run_job_for(const HostLink& link, const Config& config, const Service& service, const Job& job,
                     Value arguments) {
    if (!link.is_remote()) {
        link.workspace(job.read_only ? Access::read : Access::write);
        if (job.name == "auto_memory") arguments.set("relayed", true);
        if (job.name == "auto_memory" && !arguments.has("project")) arguments.set("project", project_here(link));
        return service.run(job, arguments);
    }
    if (!job.read_only && !arguments.has("project")) arguments.set("project", project_here(link));
    return call_host_service(link, config, job.name, arguments);
}

Response answer(const HostLink& link, const Config& config, const Service& service, const Job& job,
                const Value& arguments) {
    Value data = job.steps.empty() ? checked_arguments(job, arguments) : arguments;
    if (job.name == "reme_status") return status_tool(link);
    if (job.name == "reme_settings_read") return read_settings_tool(link);
    if (job.name == "reme_settings_update") return update_settings_tool(link, data["set"]);
    if (link.options.is_unsafe) throw Error{"{}", link.options.problems.front()};
    const auto project = project_here(link);
    if (const auto reason = link.options.why_off(project, current_folder())) throw Error{"{}", *reason};
    if (job.name == "remember" && link.is_remote())
        return run_job_for(link, config, service, job, Value::map({{"text", data["text"]}}));
    if (job.name == "remember") return remember_tool(link, config, project, data);
    if (job.name == "retract") return retract_tool(link, config, project, data);
    if (job.name == "reme_brief") return brief_tool(link, project);
    if (job.name == "reme_run_dream") return dream_tool(link, data);
    if (job.name != "reme_search") {
        // The answer goes to the host's provider, and the user's own files are stored as they are.
        Response response = run_job_for(link, config, service, job, data);
        response.answer = redact_texts(std::move(response.answer));
        return response;
    }
    if (!data.has("limit")) data.set("limit", link.options.search_limit);
    if (!data.has("min_score")) data.set("min_score", link.options.min_score);
    if (!link.is_remote()) {
        link.workspace(Access::read);
        data.set("seen_from", Value::map({{"project", project}, {"all", data["all_projects"]}}));
    }
    Response found = run_job_for(link, config, service, service.jobs().get("search"), data.without("all_projects"));
    found.answer = redact_texts(std::move(found.answer));
    const bool is_empty = !contains(answer_text(found), "==========");
    link.log(!found.success ? "search_failed" : is_empty ? "search_empty" : "search_found");
    return found.success && is_empty ? Response{"Nothing in the memory matches that."} : found;
}

// So that recall need not look at every file. The workspace may not be there yet, or another may be watching it.
void keep_watching(const HostLink& link, const Config& config) {
    constexpr double retry_seconds = 5;
    do {
        try {
            // A host does not spend on an endpoint unasked.
            if (connect_embedder(config))
                return watch_workspace(link.workspace(Access::read), {}, {release_free_memory, [] {}});
            return watch_with_vectors(link.workspace(Access::read), std::nullopt, {}, release_free_memory);
        } catch (const Error&) {
            continue;
        }
    } while (pause_for(retry_seconds));
}

}  // namespace

Response call_host_service(const HostLink& link, const Config& config, const std::string& tool,
                           const Value& arguments) {
    const HostOptions& own = link.options;
    if (!link.is_remote()) throw Error{"{} sets no mcpUrl", own_file(link.host, "config.json")};
    return call_mcp_tool(
        own.service_url, config.trusted_at("service.token").text(), tool, arguments,
        tool.starts_with("auto_") || tool == "remember" ? own.background_seconds : own.request_seconds);
}

void serve_host(const std::function<HostLink()>& link, Config config, const Observer& observer) {
    const HostLink first = link();
    for (const auto& pair : first.overrides()) {
        const auto [key, value] = parse_assignment(pair);
        for (Value* values : {&config.values, &config.trusted_values}) assign(*values, key, typed_by_look(value));
    }
    ServiceSettings settings{.transport = ServiceSettings::Transport::stdio, .tool_error_on_failure = true};
    settings.jobs = Strings{"read", "traverse", "daily_list", "auto_memory"};
    const JobTable table{config};
    settings.jobs->insert(settings.jobs->end(), first.options.extra_tools.begin(), first.options.extra_tools.end());
    std::erase_if(*settings.jobs, [&](const std::string& name) {
        const bool is_served = table.find(name) != nullptr && table.find(name)->can_be_served();
        if (!is_served) observer.warn(fmt::format("there is no job {} to serve", name));
        return !is_served || name == "remember";
    });
    const bool is_there = is_folder(first.root);
    Service service{config, first.settings, settings,
                    is_there ? first.workspace(Access::read) : Workspace{first.root, first.settings.folders}, observer};
    service.extend(
        {own_tools(first.host), embedded::panel_html, [&](const Job& job, const Value& arguments) -> Response {
             try {
                 return answer(link(), config, service, job, arguments);
             } catch (const Error& error) {
                 return {std::string{failure_prefix} + error.what(), false};
             }
         }});
    Workers beside;
    const auto start = [&] {
        beside.start([&] { keep_daily_timer(link); });
        if (!first.is_remote() && !first.options.is_unsafe && !is_disabled())
            beside.start([&] { keep_watching(first, config); });
    };
    serve(service, {}, {start, first.options.shutdown_seconds});
}

}  // namespace reme
