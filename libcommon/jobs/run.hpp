#pragma once
#include "jobs/job.hpp"

namespace reme {

// A failed job's answer starts with it.
constexpr std::string_view failure_prefix = "Error: ";

// Checks the arguments and runs the steps in order. A failure stops the job, and is in the response. A streaming job
// also emits its answer, if it has emitted nothing else.
Response run_job(const Job& job, const Value& arguments, const JobContext& context);

// A built-in step or a plugin's, with its mappings. Throws if it fails.
void run_step(const Value& definition, const JobContext& context, Value& data, Response& response);

// {answer, success, metadata}.
Value envelope_of(const Response& response);

// The answer as text; for a failure, without the prefix.
std::string answer_text(const Response& response);
std::string failure_text(const Response& response);

}  // namespace reme
