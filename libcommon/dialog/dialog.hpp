#pragma once
#include <set>
#include <string>
#include <vector>

#include "dialog/message.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// Throws if the id cannot name a file.
std::string dialog_path(const Workspace& workspace, const std::string& session);

// Where SeenSecrets keeps what it knows of the session.
std::string secrets_file(const Workspace& workspace, const std::string& session);

// The sessions that have a dialog, sorted.
Strings list_sessions(const Workspace& workspace);

struct Dialog {
    std::vector<Message> messages;
    std::size_t bytes = 0;  // of the file that they were read from
};

// Lines that cannot be read, such as one that a crash cut short, are passed over.
Dialog read_dialog(const Workspace& workspace, const std::string& session, const Clock& clock);

// Whether it is one that Claude Code or Codex held.
bool is_host_session(std::string_view session);

// It reads only the end of the file.
std::optional<Message> last_message(const Workspace& workspace, const std::string& session, const Clock& clock);

// The hosts' sessions whose last message passes the test, the latest first.
Strings latest_sessions(const Workspace& workspace, std::size_t limit, const Clock& clock,
                        const std::function<bool(const Message&)>& accepts);

struct DialogLine {
    std::string text;
    std::optional<Message> message;
};

// Every line of the file at this path.
std::vector<DialogLine> read_dialog_lines(const Workspace& workspace, const std::string& path, const Clock& clock);

// At least those with one of the ids, which JSON must spell as they are. The other lines are not parsed.
std::vector<Message> messages_with_ids(const Workspace& workspace, const std::string& session,
                                       const std::set<std::string>& ids, const Clock& clock);

}  // namespace reme
