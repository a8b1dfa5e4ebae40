#pragma once
#include "workspace/workspace.hpp"

namespace reme {

// Keeps the local model loaded, and gives the workspace's queries their vectors, until the process that started this
// one ends or the model is replaced.
void serve_query_vectors(const Workspace& workspace);

}  // namespace reme
