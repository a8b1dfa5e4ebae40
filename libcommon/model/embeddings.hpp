#pragma once
#include "config/models.hpp"
#include "vectors/embedding.hpp"

namespace reme {

// Embeds over HTTP, in batches. A text that is too long for the model is embedded by its beginning.
Embedder embedder_for(const EmbeddingSettings& settings);

}  // namespace reme
