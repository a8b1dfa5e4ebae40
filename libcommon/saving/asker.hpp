#pragma once
#include "hosts/link.hpp"
#include "saving/save.hpp"

namespace reme {

// Whether this process is a command that Claude Code or Codex runs.
bool is_run_by_agent();

// An agent that works in the project. The turns that are still going on are read from their transcripts first.
Asker agent_in(const std::string& project, const Workspace& workspace, const Settings& settings, const Clock& clock);

// Throws unless the user's last prompt asks to have something forgotten, and the user has lately said the words.
void require_wish_to_erase(const std::string& words, const Asker& asker);

}  // namespace reme
