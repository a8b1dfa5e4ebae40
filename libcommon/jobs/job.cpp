#include "jobs/job.hpp"

#include "base/pattern.hpp"
#include "base/spelling.hpp"
#include "base/yaml.hpp"
#include "jobs/builtin_jobs.hpp"

namespace reme {
namespace {

const StepKinds& step_kinds() {
    static const StepKinds all = [] {
        StepKinds kinds;
        for (const auto group :
             {search_steps, graph_steps, reading_steps, writing_steps, workflow_steps, resource_steps, proactive_steps,
              study_steps, review_steps, page_steps, render_steps, system_steps, watch_steps, chat_steps, demo_steps})
            for (const auto& kind : group()) kinds.push_back(kind);
        return kinds;
    }();
    return all;
}

// A configuration that was written for the Python ReMe may name these.
bool is_foreign_step(std::string_view name) {
    static const Pattern foreign{R"((?:clear_store|upload|download|shell|python_execute|vector_search)_step)"};
    return foreign.matches(name);
}

void check_steps(const std::vector<Value>& steps, const std::string& key, const Config& config, Job& job,
                 Strings& warnings) {
    const Strings common_keys{"backend", "input_mapping", "output_mapping", "dispatch_steps"};
    for (const auto& entry : steps) {
        const Value step = step_definition(entry);
        const auto& name = step["backend"].text();
        const bool of_plugin = std::any_of(config.plugins.begin(), config.plugins.end(),
                                           [&](const Plugin& plugin) { return plugin.steps.contains(name); });
        for (const char* mapping : {"input_mapping", "output_mapping"})
            if (!step[mapping].is_null() && !step[mapping].is_map())
                config.fail(key, fmt::format("{} must be a map of sources to targets", mapping));
        for (const auto& field : step.keys())
            if (const auto suggestion = has(common_keys, field) ? "" : suggestion_for(field, common_keys);
                !suggestion.empty())
                warnings.push_back(config.describe(key, fmt::format("a step has the key {}{}", field, suggestion)));
        check_steps(step["dispatch_steps"].items(), key, config, job, warnings);
        if (of_plugin || find_step(name) != nullptr) continue;
        if (is_foreign_step(name)) {
            job.lacking_step = name;
            continue;
        }
        Strings names;
        for (const auto& kind : step_kinds()) names.emplace_back(kind.name);
        for (const auto& plugin : config.plugins)
            for (const auto& [own, command] : plugin.steps) names.push_back(own);
        config.fail(key, name.empty()
                             ? "each step needs a backend"
                             : fmt::format("there is no step named '{}'{}", name, suggestion_for(name, names)));
    }
}

// The dream's stages in a row are one dream, which takes its lock and works through the backlog.
void join_dream_stages(std::vector<Value>& steps) {
    const Strings stages{"dream_extract_step", "dream_integrate_step", "dream_finish_step"};
    const auto first =
        std::search(steps.begin(), steps.end(), stages.begin(), stages.end(),
                    [](const Value& step, const std::string& name) { return step["backend"].text() == name; });
    if (first == steps.end()) return;
    first->set("backend", "auto_dream_step");
    steps.erase(first + 1, first + 3);
}

Job::Kind kind_of(const Value& entry, const std::string& key, const Config& config) {
    const Strings kinds{"base", "stream", "background", "cron"};
    const auto& name = entry["backend"].text();
    const auto found = std::find(kinds.begin(), kinds.end(), name.empty() ? "base" : name);
    if (found == kinds.end())
        config.fail(key + ".backend", "must be base, stream, background or cron" + suggestion_for(name, kinds));
    return static_cast<Job::Kind>(found - kinds.begin());
}

}  // namespace

const StepKind* find_step(std::string_view name) {
    const auto found =
        std::find_if(step_kinds().begin(), step_kinds().end(), [&](const StepKind& kind) { return kind.name == name; });
    return found == step_kinds().end() ? nullptr : &*found;
}

Value step_definition(const Value& entry) { return entry.is_map() ? entry : Value::map({{"backend", entry}}); }

bool Job::is_quick() const {
    static const Pattern slow{
        "dream|^auto_|proactive_(?:refresh|extract)|study_(?:add|flush)|nightly|chat|llm|classifier|watch|index_step"};
    if (steps.empty()) return !slow.occurs_in(name);
    return std::all_of(steps.begin(), steps.end(), [](const Value& step) {
        const auto& backend = step["backend"].text();
        return find_step(backend) != nullptr && !slow.occurs_in(backend);
    });
}

Value Job::public_parameters(const Value& given) const {
    Value schema = parameters.is_map() ? parameters : Value::map();
    Value properties = Value::map();
    for (const auto& key : parameters["properties"].keys())
        if (const Value& property = parameters["properties"][key]; !property.has("hidden") && !given.has(key))
            properties.set(key, property);
    Strings required = parameters["required"].texts();
    std::erase_if(required, [&](const std::string& key) { return given.has(key) || defaults.has(key); });
    schema.set("type", "object");
    schema.set("properties", properties);
    schema.set("required", required);
    return required.empty() ? schema.without("required") : schema;
}

JobTable::JobTable(const Config& config) : definitions_{parse_yaml(embedded::jobs_yaml, "jobs.yaml")} {
    const Strings built_in = definitions_.keys();
    const Value& own = config.at("jobs");
    if (!own.is_null() && !own.is_map()) config.fail("jobs", "must be a map of names to jobs");
    for (const auto& name : own.keys())
        if (own[name].is_map())
            definitions_.merge(Value::map({{name, own[name]}}));
        else if (!own[name].is_null())
            config.fail("jobs." + name, "must be a map; to switch a job off, set its key enabled to false");
    for (const auto& name : definitions_.keys()) {
        if (!definitions_[name]["steps"].is_null())
            jobs_.push_back(read_job(name, config));
        else if (const auto suggestion = suggestion_for(name, built_in);
                 !suggestion.empty() || !definitions_[name].has("enabled"))
            warnings_.push_back(config.describe("jobs." + name, "has no steps" + suggestion));
    }
}

Job JobTable::read_job(const std::string& name, const Config& config) {
    static const Strings own_keys{"backend",   "description", "parameters",   "steps",
                                  "cron",      "enabled",     "enable_serve", "supervisor",
                                  "read_only", "destructive", "idempotent",   "track_execution"};
    const Value& entry = definitions_[name];
    const auto key = "jobs." + name;
    Job job{.name = name,
            .description = one_line(entry["description"].text()),
            .parameters = entry["parameters"],
            .defaults = Value::map()};
    for (const auto& field : entry.keys()) {
        if (has(own_keys, field)) continue;
        job.defaults.set(field, entry[field]);
        if (const auto suggestion = suggestion_for(field, own_keys);
            !suggestion.empty() && !job.parameters["properties"].has(field))
            warnings_.push_back(config.describe(key + "." + field, "is taken for a default argument" + suggestion));
    }
    try {
        for (const auto& [field, flag] : {std::pair{"enabled", &job.enabled},
                                          {"enable_serve", &job.enable_serve},
                                          {"supervisor", &job.restarts},
                                          {"read_only", &job.read_only},
                                          {"destructive", &job.destructive},
                                          {"idempotent", &job.idempotent}})
            *flag = config.flag(fmt::format("{}.{}", key, field)).value_or(entry[field].boolean().value_or(*flag));
        static const Pattern plain_name{R"([\w-]{1,128})"};
        if (!plain_name.matches(name)) config.fail(key, "a job's name may have only letters, digits, _ and -");
        job.kind = kind_of(entry, key, config);
        if (!job.parameters.is_null() && !job.parameters.is_map())
            config.fail(key + ".parameters", "must be a JSON schema");
        if (!entry["steps"].is_list()) config.fail(key + ".steps", "must be a list");
        for (const auto& step : entry["steps"].items()) job.steps.push_back(step_definition(step));
        check_steps(job.steps, key + ".steps", config, job, warnings_);
        join_dream_stages(job.steps);
    } catch (const Error& error) {
        job.problem = error.what();
    }
    try {
        if (job.kind == Job::Kind::cron) job.cron.emplace(entry["cron"].text());
    } catch (const Error& error) {
        job.problem = config.describe(key + ".cron", error.what());
    }
    return job;
}

const Job* JobTable::find(std::string_view name) const {
    const auto found = std::find_if(jobs_.begin(), jobs_.end(), [&](const Job& job) { return job.name == name; });
    return found == jobs_.end() ? nullptr : &*found;
}

const Job& JobTable::get(std::string_view name) const {
    if (const Job* job = find(name)) return *job;
    const auto suggestion = suggestion_for(name, definitions_.keys());
    throw Error{"there is no job '{}'{}", shorten(name, 40), suggestion.empty() ? "; see reme help" : suggestion};
}

}  // namespace reme
