#pragma once
#include "config/models.hpp"
#include "model/request.hpp"

namespace reme {

// Runs the configured program with {task, model, messages, schema} on stdin, and takes its stdout as the reply.
ModelReply ask_command(const ModelSettings& settings, const ModelRequest& request);

}  // namespace reme
