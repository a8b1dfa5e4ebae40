#pragma once
#include "config/models.hpp"
#include "model/request.hpp"

// The back ends that run a program. The user's text goes on its stdin, never among its arguments.

namespace reme {

// Runs the configured program with {task, model, messages, schema} on stdin, and takes its stdout as the reply.
ModelReply ask_command(const ModelSettings& settings, const ModelRequest& request);

// These run the user's signed-in client in an empty folder, with its tools, hooks and transcript off.
ModelReply ask_claude_code(const ModelSettings& settings, const ModelRequest& request);
ModelReply ask_codex(const ModelSettings& settings, const ModelRequest& request);

}  // namespace reme
