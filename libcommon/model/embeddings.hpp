#pragma once
#include "config/models.hpp"
#include "vectors/embedder.hpp"

namespace reme {

// Embeds over HTTP, in batches. A text that is too long for the model is embedded by its beginning.
Embedder embedder_for(const EmbeddingSettings& settings);

// Of the one that the configuration names, if it names one.
std::optional<Embedder> connect_embedder(const Config& config);

}  // namespace reme
