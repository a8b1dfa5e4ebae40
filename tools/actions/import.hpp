#pragma once
#include "cli/tool.hpp"
#include "judge/engine.hpp"

namespace reme {

struct ImportOptions {
    bool claude = false;
    bool codex = false;
};

// reme-memory import. A model is used only if it was asked for by name and `confirmed`.
Exit import_conversations(const Tool& tool, const ImportOptions& options, EngineChoice choice, bool confirmed);

}  // namespace reme
