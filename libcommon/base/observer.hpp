#pragma once
#include <functional>
#include <string>

#include "base/error.hpp"

namespace reme {

// How long work tells its caller what is going on.
struct Observer {
    Warn warn = [](const std::string&) {};
    std::function<void(const std::string&)> progress = [](const std::string&) {};
};

}  // namespace reme
