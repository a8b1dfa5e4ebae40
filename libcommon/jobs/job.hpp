#pragma once
#include <optional>
#include <string>
#include <vector>

#include "base/cron.hpp"
#include "jobs/step.hpp"

namespace reme {

struct Job {
    enum class Kind : std::uint8_t { base, stream, background, cron };

    std::string name;
    Kind kind = Kind::base;
    std::string description;
    Value parameters;          // a JSON schema
    Value defaults;            // for arguments
    std::vector<Value> steps;  // each with its backend and its settings
    std::optional<Cron> cron;
    bool enabled = true;
    bool enable_serve = true;
    bool restarts = true;  // a background job, after a failure

    // Hints for MCP clients.
    bool read_only = false;
    bool destructive = true;
    bool idempotent = false;
    std::string panel;  // the address of a page that shows its metadata

    std::string problem;       // that keeps it from running, and a server from starting
    std::string lacking_step;  // of the Python ReMe; such a job is passed over

    bool can_run() const { return enabled && problem.empty() && lacking_step.empty(); }
    bool can_be_served() const { return can_run() && enable_serve && (kind == Kind::base || kind == Kind::stream); }

    // Whether none of its steps waits for a model or a plugin.
    bool is_quick() const;

    // The schema without hidden parameters, and without those in `given`.
    Value public_parameters(const Value& given = {}) const;
};

// The built-in jobs with the configuration's merged over them.
class JobTable {
public:
    explicit JobTable(const Config& config);

    const std::vector<Job>& all() const { return jobs_; }

    // Null if there is none.
    const Job* find(std::string_view name) const;

    // Throws, with a suggestion, if there is none.
    const Job& get(std::string_view name) const;

    // The definitions as they were merged.
    const Value& definitions() const { return definitions_; }

    // Names and keys that look misspelt.
    const Strings& warnings() const { return warnings_; }

private:
    Job read_job(const std::string& name, const Config& config);

    Value definitions_;
    std::vector<Job> jobs_;
    Strings warnings_;
};

// Null if no built-in step has this name.
const StepKind* find_step(std::string_view name);

// A step's entry, which may be just its name, as a map.
Value step_definition(const Value& entry);

}  // namespace reme
