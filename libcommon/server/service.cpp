#include "server/service.hpp"

#include "base/files.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"

namespace reme {

Service::Service(const Config& config, const Settings& settings, ServiceSettings own, Workspace workspace,
                 Observer observer)
    : config_{config},
      settings_{settings},
      own_{std::move(own)},
      workspace_{std::move(workspace)},
      observer_{std::move(observer)},
      name_{config.text("app_name", "ReMe")},
      folder_{own_.transport == ServiceSettings::Transport::stdio ? current_folder() : ""},
      jobs_{config} {
    for (const auto& warning : jobs_.warnings()) observer_.warn(warning);
    for (const auto& job : jobs_.all()) {
        if (job.enabled && !job.problem.empty()) throw Error{"{}", job.problem};
        if (job.enabled && !job.lacking_step.empty())
            observer_.warn(fmt::format("the job {} is passed over, since there is no {}", job.name, job.lacking_step));
        if (job.can_be_served() && (!own_.jobs || has(*own_.jobs, job.name))) served_.push_back(&job);
    }
    for (const auto& name : own_.jobs.value_or(Strings{}))
        if (find(name) == nullptr)
            config.fail("service.jobs", fmt::format("'{}' is not a job that can be served", name));
    if (!own_.mcp_path.empty() && find(own_.mcp_path.substr(1)) != nullptr)
        config.fail("service.mcp_path", "is the route of a job");
}

void Service::extend(Extension extension) {
    extension_ = std::move(extension);
    for (auto tool = extension_.tools.rbegin(); tool != extension_.tools.rend(); ++tool)
        served_.insert(served_.begin(), &*tool);
}

const Job* Service::find(std::string_view name) const {
    const auto found = std::find_if(served_.begin(), served_.end(), [&](const Job* job) { return job->name == name; });
    return found == served_.end() ? nullptr : *found;
}

Response Service::call(const Job& job, Value arguments, const Emit& emit) const {
    const Value& properties = job.parameters["properties"];
    for (const auto& key : own_.injected.keys()) {
        if (!arguments[key].is_null())
            return {fmt::format("{}{} is set by the service, and cannot be given", failure_prefix, key), false};
        if (!properties.is_map() || properties.has(key) || key == allowed_paths_key)
            arguments.set(key, own_.injected[key]);
    }
    return extension_.answer ? extension_.answer(job, arguments) : run(job, arguments, emit);
}

Response Service::run(const Job& job, const Value& arguments, const Emit& emit) const {
    const Clock now = clock();
    // On stdio the workspace is made by the first write, since a host starts us in every repository that it opens.
    const auto open = [&](Access access) {
        return is_folder(workspace_.root) ? workspace_
                                          : open_workspace(workspace_.root, settings_, access, observer_.warn);
    };
    JobContext context{config_, settings_, jobs_, now, observer_, open, folder_};
    if (emit) context.emit = emit;
    Response response = run_job(job, arguments, context);
    if (!job.read_only) release_free_memory();
    return response;
}

}  // namespace reme
