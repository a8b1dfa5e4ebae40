#pragma once
#include "base/clock.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// For a daily note that is about to go. One commit takes it out of the digest's Sources; the statements that nothing
// else backs stay, and their removal is held for review. Returns how many there are.
std::size_t withdraw_source(const Workspace& workspace, const Clock& clock, const std::string& note);

}  // namespace reme
