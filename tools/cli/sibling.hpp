#pragma once
#include <optional>

#include "cli/tool.hpp"
#include "vectors/embedding.hpp"

namespace reme {

// Embeds by running reme-model, found beside this program, so that the fast tools need not load libcurl. Nothing if
// vectors are off.
std::optional<Embedder> sibling_embedder(const Tool& tool);

}  // namespace reme
