#pragma once
#include <string>
#include <vector>

#include "config/service.hpp"
#include "jobs/run.hpp"

namespace reme {

// The jobs as a server offers them, whatever the protocol. Any thread may use it.
class Service {
public:
    // Throws if a job or the service is not configured rightly.
    Service(const Config& config, const Settings& settings, ServiceSettings own, Workspace workspace,
            Observer observer);

    const std::string& name() const { return name_; }
    const ServiceSettings& settings() const { return own_; }
    const Workspace& workspace() const { return workspace_; }
    const Observer& observer() const { return observer_; }
    const JobTable& jobs() const { return jobs_; }
    const std::vector<const Job*>& served() const { return served_; }
    Clock clock() const { return Clock{settings_.timezone}; }

    // Null unless it is served.
    const Job* find(std::string_view name) const;

    // What a caller may give.
    Value parameters_of(const Job& job) const { return job.public_parameters(own_.injected); }

    using Emit = std::function<void(const Chunk&)>;

    // For a caller, with the injected arguments.
    Response call(const Job& job, Value arguments, const Emit& emit = {}) const;

    // For a timer or a background job.
    Response run(const Job& job, const Value& arguments = {}, const Emit& emit = {}) const;

    // Further tools, which have no steps, and a handler that takes every call in place of the jobs.
    struct Extension {
        std::vector<Job> tools;
        std::string_view panel;  // the HTML of their panels, with VIEW for the name of each
        std::function<Response(const Job&, const Value&)> answer;
    };

    // Before any thread uses it.
    void extend(Extension extension);
    std::string_view panel() const { return extension_.panel; }

private:
    Extension extension_;
    const Config& config_;
    const Settings& settings_;
    ServiceSettings own_;
    Workspace workspace_;
    Observer observer_;
    std::string name_;
    std::string folder_;
    JobTable jobs_;
    std::vector<const Job*> served_;
};

}  // namespace reme
