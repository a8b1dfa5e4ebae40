#pragma once
#include <functional>

#include "dialog/transcript.hpp"
#include "hosts/host.hpp"

namespace reme {

// The files that a path stands for: itself, or those below a folder that may hold conversations, oldest first.
Strings files_to_import(const std::string& path);

// Where the host keeps its transcripts; only folders that exist.
Strings transcript_folders(Host host);

// The newest transcript of that conversation in Claude Code.
std::optional<std::string> find_claude_transcript(const std::string& session);

// Visits each conversation in a transcript, an export, a list of messages or a ZIP of exports, which it tells apart by
// content. Throws for a file that is none of these.
void read_conversations(const std::string& file, const Clock& clock, const std::function<void(Conversation)>& visit);

}  // namespace reme
