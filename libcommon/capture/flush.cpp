#include "capture/flush.hpp"

#include "base/hash.hpp"
#include "base/limits.hpp"
#include "capture/session_writer.hpp"
#include "dialog/queue.hpp"
#include "secrets/redaction.hpp"
#include "workspace/names.hpp"
#include "workspace/project.hpp"

namespace reme {

std::string describe(const WrittenDay& day) {
    const auto messages = counted(day.messages, "message");
    if (day.lines_added == 0) return fmt::format("{}: nothing to note in {}", day.session, messages);
    return fmt::format("{} {} ({} from {})", day.created ? "wrote" : "extended", day.path,
                       counted(day.lines_added, "line"), messages);
}

FlushReport flush_sessions(const Workspace& workspace, const Strings& sessions, const FlushRequest& request,
                           Engine& engine, const Clock& clock, const Observer& observer) {
    FlushReport report;
    for (const auto& session : sessions) {
        try {
            if (const Queue queue{workspace, session};
                queue.is_settled() && !(request.retry && queue.parked_count() > 0))
                continue;
            observer.progress("writing up " + session);
            write_session(workspace, session, request, engine, clock, report);
        } catch (const Error& error) {
            report.failures.push_back(fmt::format("{} (session {} stays pending)", error.what(), session));
            if (is_outage(error)) break;
        }
    }
    return report;
}

Capture statement_to_remember(const std::string& statement, Date day, const std::string& project, Role role) {
    if (statement.size() > max_message_bytes)
        throw Error{"the statement is larger than {} MiB", max_message_bytes >> 20};
    Message message{.speaker = {role}, .verbatim = true};
    message.text = redact(trim(statement), message.secrets);
    if (message.text.empty()) throw Error{"there is nothing to remember; give the statement"};
    message.id = hash_id({day.text(), project, message.text});
    const auto session = project.empty() ? "remembered"
                                         : fmt::format("remembered-{}-{}", slug_of(project_name(project)),
                                                       hash_id({project}).substr(0, 6));
    return {session, {message}, day, project};
}

std::string derive_session_id(const std::vector<Message>& messages) {
    return "chat-" + hash_id({messages.empty() ? "" : messages.front().key()}).substr(0, 12);
}

SessionStatus session_status(const Workspace& workspace, const std::string& session, const Clock& clock) {
    SessionStatus status{session};
    for (const auto& day : Queue{workspace, session}.read_days(clock)) {
        status.messages += day.messages.size();
        status.pending += day.messages.size() - day.written;
        status.last_day = day.day;
        status.parked += day.parked.size();
        status.skipped += static_cast<std::size_t>(std::ranges::count(day.messages, true, &Message::is_too_large));
    }
    return status;
}

}  // namespace reme
