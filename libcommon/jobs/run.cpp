#include "jobs/run.hpp"

#include "base/json.hpp"
#include "jobs/arguments.hpp"
#include "jobs/plugin_step.hpp"

namespace reme {
namespace {

void copy_keys(const Value& mapping, Value& data) {
    const Value before = mapping.keys().empty() ? Value{} : data;
    for (const auto& source : mapping.keys())
        if (before.has(source) && mapping[source].text() != allowed_paths_key)
            data.set(mapping[source].text(), before[source]);
}

void require_runnable(const Job& job) {
    if (!job.enabled) throw Error{"the job {0} is disabled by jobs.{0}.enabled", job.name};
    if (!job.problem.empty()) throw Error{"{}", job.problem};
    if (!job.lacking_step.empty())
        throw Error{"the job {} needs {}, which this ReMe does not have", job.name, job.lacking_step};
}

}  // namespace

void run_step(const Value& definition, const JobContext& context, Value& data, Response& response) {
    const auto& name = definition["backend"].text();
    copy_keys(definition["input_mapping"], data);
    const Step step{context, definition, data, response};
    const auto& plugins = context.config.plugins;
    const auto plugin =
        std::find_if(plugins.begin(), plugins.end(), [&](const Plugin& one) { return one.steps.contains(name); });
    if (plugin != plugins.end()) {
        run_plugin_step(*plugin, name, step);
    } else {
        const StepKind* kind = find_step(name);
        if (kind == nullptr) throw Error{"there is no step named '{}'", name};
        if (step.is_confined() && !kind->can_be_confined)
            throw Error{"no permission to run {}, which cannot keep to {}", name, allowed_paths_key};
        kind->run(step);
    }
    copy_keys(definition["output_mapping"], data);
}

Response run_job(const Job& job, const Value& arguments, const JobContext& context) {
    Response response;
    bool has_emitted = false;
    JobContext own = context;
    own.emit = [&](const Chunk& chunk) {
        has_emitted = true;
        if (job.kind == Job::Kind::stream) context.emit(chunk);
    };
    try {
        require_runnable(job);
        Value data = checked_arguments(job, arguments);
        for (const auto& step : job.steps) run_step(step, own, data, response);
        if (!has_emitted) own.emit({"content", response.answer});
    } catch (const std::exception& error) {
        const auto* failure = dynamic_cast<const JobFailure*>(&error);
        response.success = false;
        response.answer = std::string{failure != nullptr && failure->is_bare ? "" : failure_prefix} + error.what();
        if (failure != nullptr && failure->metadata.is_map()) response.metadata.merge(failure->metadata);
    }
    return response;
}

Value envelope_of(const Response& response) {
    return Value::map({{"answer", response.answer}, {"success", response.success}, {"metadata", response.metadata}});
}

std::string answer_text(const Response& response) {
    return response.answer.is_string() ? response.answer.text() : to_json(response.answer);
}

std::string failure_text(const Response& response) {
    const auto text = answer_text(response);
    return text.substr(text.starts_with(failure_prefix) ? failure_prefix.size() : 0);
}

}  // namespace reme
