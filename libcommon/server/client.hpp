#pragma once
#include <optional>
#include <string>

#include "jobs/step.hpp"
#include "server/registry.hpp"

namespace reme {

// Calls the jobs of a service, ours or the Python ReMe's.
class Client {
public:
    Client(Address address, double timeout_seconds) : address_{std::move(address)}, timeout_seconds_{timeout_seconds} {}

    // Whether a ReMe is there at all, even one that refuses us.
    bool is_answered() const;

    // The schema of a job's arguments; nothing if the job is not served. Throws if the service cannot be asked.
    std::optional<Value> parameters_of(const std::string& job) const;

    // A stream's chunks go to `emit` as they come.
    Response call(const std::string& job, const Value& arguments, const std::function<void(const Chunk&)>& emit) const;

private:
    Address address_;
    double timeout_seconds_;
};

}  // namespace reme
