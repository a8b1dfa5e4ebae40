#pragma once
#include <string>
#include <vector>

#include "config/assignment.hpp"
#include "jobs/step.hpp"

namespace reme {

struct Job {
    std::string name;
    std::string description;
    Value parameters;  // a JSON schema
    Strings steps;
    bool enabled = true;
};

// The built-in jobs with the configuration's merged over them.
std::vector<Job> load_jobs(const Config& config);

// Throws, naming the jobs that there are, if none has this name.
const Job& find_job(const std::vector<Job>& jobs, std::string_view name);

// Each value takes the type that the job's schema gives its key, so query=2026 stays text.
Value typed_arguments(const Job& job, const std::vector<Assignment>& assignments);

// A failed job's answer starts with it.
constexpr std::string_view failure_prefix = "Error: ";

// Checks the arguments and runs the steps in order. A failure stops the job, and is in the response.
Response run_job(const Job& job, Value arguments, const JobContext& context);

// {answer, success, metadata}.
Value envelope_of(const Response& response);

}  // namespace reme
