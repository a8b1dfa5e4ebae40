#pragma once
#include <string>
#include <vector>

#include "config/config.hpp"

namespace reme {

// A key that is set and that nothing reads.
struct IdleKey {
    enum class Kind : std::uint8_t { misspelt, unknown, foreign };  // foreign: it means something to the Python ReMe

    Kind kind;
    std::string key;
    std::string message;  // with the file and the line
};

// Jobs are not looked into, since any key of a job is a default argument.
std::vector<IdleKey> idle_keys(const Config& config);

// Whether this is the first part of a setting's key, and so no argument of a job.
bool is_top_level_key(std::string_view key);

}  // namespace reme
