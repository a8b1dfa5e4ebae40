#include "jobs/job.hpp"

#include "base/encoding.hpp"
#include "base/json.hpp"
#include "base/yaml.hpp"
#include "jobs/builtin_jobs.hpp"
#include "model/schema.hpp"

namespace reme {
namespace {

Step step_named(std::string_view name) {
    for (const auto& [known, step] : {std::pair<std::string_view, Step>{"search_step", search_step},
                                      {"read_step", read_step},
                                      {"traverse_step", traverse_step},
                                      {"auto_memory_step", auto_memory_step},
                                      {"auto_dream_step", auto_dream_step}})
        if (name == known) return step;
    throw Error{"there is no step named '{}'", name};
}

Value typed_value(const Assignment& assignment, const Value& schema) {
    const auto& type = schema["type"].text();
    const auto text = decode_text(assignment.value);
    if (type == "string") return text;
    if (type != "array") return typed_by_look(text);
    if (trim(text).starts_with('[') || schema["items"]["type"].text() != "string")
        return parse_json(text, assignment.key);
    return Strings{text};
}

void check_arguments(const Job& job, Value& arguments) {
    const Value& properties = job.parameters["properties"];
    for (const auto& key : arguments.keys())
        if (properties.is_map() && !properties.has(key))
            throw Error{"{} takes no argument '{}'; it takes {}", job.name, key, join(properties.keys(), ", ")};
    for (const auto& key : properties.keys()) {
        const Value& schema = properties[key];
        if (!arguments.has(key) && schema.has("default")) arguments.set(key, schema["default"]);
        if (const auto number = arguments[key].number(); number && number < schema["minimum"].number())
            throw Error{"\"{}\" must be at least {}", key, schema["minimum"].text()};
    }
    if (const auto problem = schema_violation(arguments, job.parameters)) throw Error{"{}", *problem};
}

}  // namespace

std::vector<Job> load_jobs(const Config& config) {
    Value table = parse_yaml(embedded::jobs_yaml, "jobs.yaml");
    if (config.at("jobs").is_map()) table.merge(config.at("jobs"));
    std::vector<Job> jobs;
    for (const auto& name : table.keys()) {
        const Value& entry = table[name];
        Job job{name, entry["description"].text(), entry["parameters"], {}, entry["enabled"].boolean().value_or(true)};
        for (const auto& step : entry["steps"].items()) job.steps.push_back(step["backend"].text());
        if (!job.steps.empty()) jobs.push_back(std::move(job));
    }
    return jobs;
}

const Job& find_job(const std::vector<Job>& jobs, std::string_view name) {
    Strings names;
    for (const auto& job : jobs) {
        if (job.name == name) return job;
        names.push_back(job.name);
    }
    throw Error{"there is no job '{}'; the jobs are {}", shorten(name, 40), join(names, ", ")};
}

Value typed_arguments(const Job& job, const std::vector<Assignment>& assignments) {
    Value arguments = Value::map();
    for (const auto& assignment : assignments)
        if (const Value value = typed_value(assignment, job.parameters["properties"][assignment.key]); !value.is_null())
            assign(arguments, assignment.key, value);
    return arguments;
}

Response run_job(const Job& job, Value arguments, const JobContext& context) {
    Response response;
    try {
        if (!job.enabled) throw Error{"the job {0} is disabled by jobs.{0}.enabled", job.name};
        check_arguments(job, arguments);
        for (const auto& name : job.steps) step_named(name)(context, arguments, response);
    } catch (const Error& error) {
        response.success = false;
        response.answer = std::string{failure_prefix} + error.what();
    }
    return response;
}

Value envelope_of(const Response& response) {
    return Value::map({{"answer", response.answer}, {"success", response.success}, {"metadata", response.metadata}});
}

}  // namespace reme
