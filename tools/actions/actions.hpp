#pragma once
#include "cli/tool.hpp"
#include "jobs/job.hpp"

// What `reme` does, by its first operand.

namespace reme {

// In this process, or in the service that the user means.
Exit call_job(const Tool& tool);

// Becomes reme-serve, or with job=NAME runs that job once.
Exit start(const Tool& tool);

Exit find_service(const Tool& tool);
Exit init(const Tool& tool);
Exit nightly(const Tool& tool);
Exit synchronise(const Tool& tool);
Exit doctor(const Tool& tool);
Exit trust(const Tool& tool);
Exit plugins(const Tool& tool);

JobContext context_of(const Tool& tool, const JobTable& jobs);

}  // namespace reme
