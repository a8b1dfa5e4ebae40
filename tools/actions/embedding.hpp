#pragma once
#include "cli/tool.hpp"

// The verbs of reme-model that concern the embedding model.

namespace reme {

struct EmbedOptions {
    bool hurry = false;
    bool local = false;
    bool tokens = false;
};

Exit embed_texts(const Tool& tool, const EmbedOptions& options);
Exit fetch_embedding_model(const Tool& tool);

}  // namespace reme
