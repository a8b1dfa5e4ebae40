#pragma once
#include <string>
#include <vector>

#include "base/observer.hpp"
#include "dialog/capture.hpp"
#include "judge/engine.hpp"

namespace reme {

// What writing up one day of a session came to.
struct WrittenDay {
    std::string session;
    Date day;
    std::size_t messages = 0;
    std::string path;  // empty if nothing was worth a note
    bool created = false;
    std::size_t lines_added = 0;
};

// One line for the user.
std::string describe(const WrittenDay& day);

struct FlushReport {
    std::vector<WrittenDay> written;
    Strings failures;  // their messages stay pending
};

struct FlushRequest {
    std::string hint;
    bool retry = false;  // what is parked
};

// Writes up what is pending in these sessions. A failure in one does not stop the others, unless the model is down.
FlushReport flush_sessions(const Workspace& workspace, const Strings& sessions, const FlushRequest& request,
                           Engine& engine, const Clock& clock, const Observer& observer);

// A capture that puts the statement, as it is, in a note of remembered things. Flushing it needs no engine.
Capture statement_to_remember(const std::string& statement, Date day, const std::string& project,
                              Role role = Role::user);

// For a conversation that came with no id: the same for as long as its first message is.
std::string derive_session_id(const std::vector<Message>& messages);

struct SessionStatus {
    std::string session;
    std::size_t messages = 0;
    std::size_t pending = 0;
    std::optional<Date> last_day;
    std::size_t parked = 0;
    std::size_t skipped = 0;  // as too large
};

SessionStatus session_status(const Workspace& workspace, const std::string& session, const Clock& clock);

}  // namespace reme
