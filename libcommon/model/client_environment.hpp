#pragma once
#include <string>

#include "base/text.hpp"

namespace reme {

// All the variables, as NAME=value, that Claude Code or Codex is started with: those by which it finds its files, the
// network and its provider, and those that its user's settings name. The rest could add to the prompt or copy it
// elsewhere.
Strings claude_code_environment();
Strings codex_environment(const std::string& folder);  // a temporary one, which it may make

}  // namespace reme
