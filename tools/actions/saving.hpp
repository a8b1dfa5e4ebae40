#pragma once
#include "cli/tool.hpp"
#include "saving/save.hpp"

namespace reme {

// The verbs save and retract of reme-memory, for its operands. Without a project it is the current folder's.
enum class Saving : std::uint8_t { save, retract };
Exit save_or_retract(const Tool& tool, Saving what, SaveRequest request, const std::optional<std::string>& project);

}  // namespace reme
