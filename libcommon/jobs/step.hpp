#pragma once
#include <functional>
#include <optional>

#include "base/clock.hpp"
#include "base/observer.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// Where a job runs.
struct JobContext {
    const Config& config;
    const Settings& settings;
    const Clock& clock;
    const Observer& observer;
    std::function<Workspace(Access)> open_workspace;
};

struct Response {
    Value answer{""};
    bool success = true;
    Value metadata = Value::map();
};

// A step reads the job's arguments and fills in the response. It fails by throwing.
using Step = void (*)(const JobContext& context, const Value& arguments, Response& response);

// Nothing for an absent or empty argument.
inline std::optional<Date> date_argument(const Value& arguments, std::string_view key) {
    if (arguments[key].text().empty()) return std::nullopt;
    return Date::require(arguments[key].text());
}

// Nothing for an absent argument, or 0.
inline std::optional<std::size_t> count_argument(const Value& arguments, std::string_view key) {
    const auto count = arguments[key].integer().value_or(0);
    return count > 0 ? std::optional{static_cast<std::size_t>(count)} : std::nullopt;
}

void search_step(const JobContext& context, const Value& arguments, Response& response);
void read_step(const JobContext& context, const Value& arguments, Response& response);
void traverse_step(const JobContext& context, const Value& arguments, Response& response);

void auto_memory_step(const JobContext& context, const Value& arguments, Response& response);
void auto_dream_step(const JobContext& context, const Value& arguments, Response& response);

}  // namespace reme
