#pragma once
#include "jobs/step.hpp"

namespace reme {

// Runs the plugin's program with {step, settings, data, answer, workspace} on stdin. It prints nothing, or an object
// with any of answer, success, metadata and data.
void run_plugin_step(const Plugin& plugin, const std::string& name, const Step& step);

}  // namespace reme
