#pragma once
#include <optional>

#include "vectors/embedder.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// Where the process that keeps the model loaded for a workspace listens. It is sent the space, a newline and a query,
// and answers with the vector's floats.
constexpr std::string_view model_socket_name = "model.socket";
constexpr std::size_t max_model_message_bytes = 32 << 10;

// The model that has been fetched; nothing if there is none. If it is damaged, or is gone though the workspace has its
// vectors, then embedding throws and says so.
std::optional<Embedder> local_embedder(const Workspace& workspace);

// The one that searches use: an endpoint that is configured comes before the local model.
std::optional<Embedder> embedder_in_use(std::optional<Embedder> endpoint, const Workspace& workspace);

// Has another process embed the passages that lack a vector of the local model, if there is such a model and no
// process is at it already. It neither waits nor throws.
void embed_in_background(const Workspace& workspace);

// Has another process keep the local model loaded for as long as this one lives. It neither waits nor throws.
void keep_model_loaded(const Workspace& workspace);

}  // namespace reme
