#pragma once
#include <string>
#include <vector>

#include "jobs/job.hpp"

namespace reme {

struct Diagnosis {
    enum class Level : std::uint8_t { ok, note, problem };

    std::string topic;
    Level level;
    std::string message;
    std::string remedy;  // what to type

    std::string_view level_name() const;
};

// It writes nothing, and calls no model.
std::vector<Diagnosis> diagnose(const JobContext& context);

}  // namespace reme
