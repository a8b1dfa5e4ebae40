#pragma once
#include <functional>
#include <optional>
#include <string>

#include "base/clock.hpp"
#include "base/observer.hpp"
#include "judge/engine.hpp"
#include "notes/paths.hpp"

namespace reme {

class JobTable;

// A piece of a streaming job's output.
struct Chunk {
    std::string type;  // content, error, reply_start, reply_end, tool_call, tool_result or usage
    Value payload{""};
    Value fields;  // any of the record's others

    Value record() const;
};

// Where a job runs.
struct JobContext {
    const Config& config;
    const Settings& settings;
    const JobTable& jobs;
    const Clock& clock;
    const Observer& observer;
    std::function<Workspace(Access)> open_workspace;
    std::string folder;  // the caller's, which gives the project; empty over the network

    // Throws if nobody listens any more.
    std::function<void(const Chunk&)> emit = [](const Chunk&) {};
};

struct Response {
    Value answer{""};
    bool success = true;
    Value metadata = Value::map();
    std::string remark;  // what a caller who sees no metadata should still know
};

// A failure with more to say than its message.
class JobFailure : public Error {
public:
    JobFailure(std::string_view message, Value details) : Error{"{}", message}, metadata{std::move(details)} {}

    Value metadata;
    bool is_bare = false;  // its answer has no "Error: "
};

constexpr std::string_view allowed_paths_key = "_allowed_paths";

// One step as it runs. It reads and adds to the job's data, fills in the response, and fails by throwing.
struct Step {
    const JobContext& context;
    const Value& settings;  // the step's own keys in the job's definition
    Value& data;            // the job's arguments, and what earlier steps have added
    Response& response;

    const std::string& text(std::string_view key) const { return data[key].text(); }
    bool flag(std::string_view key, bool fallback = false) const { return data[key].boolean().value_or(fallback); }

    // Nothing for an absent argument, or 0.
    std::optional<std::size_t> count(std::string_view key) const;

    // Nothing for an absent or empty argument.
    std::optional<Date> date(std::string_view key) const;

    // The argument `date`, or else today.
    Date day() const { return date("date").value_or(context.clock.today()); }

    Workspace workspace(Access access = Access::read) const { return context.open_workspace(access); }

    // Whether the call may see this path. _allowed_paths confines it.
    bool is_confined() const { return data.has(allowed_paths_key); }
    bool allows(const Workspace& workspace, std::string_view path) const;
    void require_allowed(const Workspace& workspace, const std::string& path) const;

    // As note_path, for an argument, and within the confines.
    std::string path(const Workspace& workspace, std::string_view key, Access access, Extension extension) const;

    // A step that runs for days gives a clock of its own.
    Engine engine(const Workspace& workspace, const Clock* clock = nullptr) const;

    void reply(Value answer, const Value& metadata = Value::map()) const;
};

// 2026-03-02, 2026-3-2, or a time on that day.
Date parse_day(const std::string& text);

// Fails with all of them in one message.
void require_no_failures(const Strings& failures);

struct StepKind {
    std::string_view name;
    void (*run)(const Step&);
    bool can_be_confined = false;  // it honours _allowed_paths, or sees no notes
};

using StepKinds = std::vector<StepKind>;

StepKinds search_steps();
StepKinds graph_steps();
StepKinds reading_steps();
StepKinds writing_steps();
StepKinds workflow_steps();
StepKinds resource_steps();
StepKinds proactive_steps();
StepKinds study_steps();
StepKinds review_steps();
StepKinds page_steps();
StepKinds render_steps();
StepKinds system_steps();
StepKinds watch_steps();
StepKinds chat_steps();
StepKinds demo_steps();

}  // namespace reme
