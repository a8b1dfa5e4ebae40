#include "memory/memory.hpp"

#include "base/hash.hpp"
#include "dialog/queue.hpp"
#include "language/english.hpp"
#include "language/people.hpp"
#include "language/redaction.hpp"
#include "memory/by_model.hpp"
#include "memory/daily_note.hpp"
#include "memory/extractive.hpp"
#include "workspace/day_index.hpp"
#include "workspace/names.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

constexpr std::size_t context_messages = 4;

// A chat log may carry its speakers in the text, as "Maya: ...". And an assistant's name makes it one of the people
// only where the other side has a name too.
void settle_speakers(std::vector<Message>& messages) {
    Strings labels;
    const bool labelled = std::all_of(messages.begin(), messages.end(), [&](const Message& message) {
        const auto speech = leading_speaker(message.text);
        if (speech && !speech->speaker.name.empty()) add_once(labels, speech->speaker.name);
        // "Error: ..." is no speaker.
        const auto word = speech ? ascii_lower(speech->speaker.name) : "";
        return !word.empty() && (is_given_name(word) || !is_english_word(word)) && !message.verbatim &&
               labels.size() < messages.size();
    });
    bool user_named = false;
    for (auto& message : messages) {
        if (labelled && labels.size() > 1) {
            const Speech speech = *leading_speaker(message.text);
            message.speaker.name = speech.speaker.name;
            message.text = std::string{speech.text};
        }
        user_named = user_named || (message.speaker.role == Role::user && !message.speaker.name.empty());
    }
    for (auto& message : messages)
        if (!user_named) message.speaker.name.clear();
}

// The end of the next run of messages to write up in one go.
std::size_t batch_end(const SessionDay& day, Engine& engine) {
    const auto& messages = day.messages;
    const bool verbatim = messages[day.written].verbatim;
    const std::size_t limit = !verbatim && engine.model() != nullptr ? engine.model()->input_bytes() : ~std::size_t{0};
    std::size_t end = day.written + 1;
    for (std::size_t bytes = messages[day.written].text.size(); end < messages.size(); ++end)
        if (messages[end].verbatim != verbatim || (bytes += messages[end].text.size()) > limit) break;
    return end;
}

WriteUp write_up_verbatim(const WriteUpRequest& request) {
    WriteUp write_up{"Remembered", request.note_name.empty() ? "Statements kept word for word" : ""};
    for (const auto& message : request.messages) write_up.lines.push_back({message.speaker, message.text});
    return write_up;
}

class SessionWriter {
public:
    SessionWriter(const Workspace& workspace, const std::string& session, Engine& engine, const Clock& clock)
        : workspace_{workspace},
          session_{session},
          engine_{engine},
          clock_{clock},
          lock_{State{workspace}.lock("write-up-" + hash_id({session}).substr(0, 2))},
          queue_{workspace, session} {}

    void write(const std::string& hint, std::vector<WrittenDay>& written) {
        for (auto& day : queue_.read_days(clock_)) {
            if (day.unconfirmed) confirm(day);
            if (day.written == day.messages.size()) continue;
            std::vector<Message> spoken = day.messages;
            settle_speakers(spoken);
            for (WrittenDay* result = nullptr; day.written < day.messages.size();) {
                const std::size_t before = day.written;
                const auto change = write_batch(day, spoken, hint);
                if (result == nullptr) result = &written.emplace_back(WrittenDay{session_, day.day});
                result->messages += day.written - before;
                if (!change) continue;
                result->path = change->path;
                result->created = result->created || change->created;
                result->lines_added += change->lines_added;
            }
        }
        queue_.mark_settled();
    }

private:
    void confirm(const SessionDay& day) {
        const Lock lock = State{workspace_}.lock_notes();
        refresh_day_index(workspace_, day.day);
        queue_.mark_written(day.day, day.messages[day.written - 1]);
    }

    std::optional<NoteChange> write_batch(SessionDay& day, std::span<const Message> spoken, const std::string& hint) {
        const std::size_t end = batch_end(day, engine_);
        const std::size_t context = std::min(day.written, context_messages);
        WriteUpRequest request{day.day, spoken.subspan(day.written - context, context),
                               spoken.subspan(day.written, end - day.written), redact(hint)};
        std::vector<Speaker> speakers;
        for (const auto& message : spoken) add_once(speakers, message.speaker);
        request.among_people = are_people(speakers);
        if (const auto path = find_session_note(workspace_, session_, day.day)) {
            const auto frontmatter = frontmatter_at(workspace_, *path);
            request.note_name = redact(frontmatter.text("name"));
            request.note_description = redact(frontmatter.text("description"));
        }

        const bool verbatim = request.messages.front().verbatim;
        const WriteUp write_up = verbatim                     ? write_up_verbatim(request)
                                 : engine_.model() != nullptr ? write_up_by_model(request, *engine_.model())
                                                              : write_up_extractively(request);
        const NoteOrigin origin{session_, day.day, day.messages.front(), day.messages[end - 1],
                                verbatim ? "" : engine_.name()};
        auto change = add_to_daily_note(workspace_, origin, write_up, clock_);
        queue_.mark_written(day.day, origin.last);
        day.written = end;
        return change;
    }

    const Workspace& workspace_;
    const std::string& session_;
    Engine& engine_;
    const Clock& clock_;
    Lock lock_;
    Queue queue_;
};

}  // namespace

std::string describe(const WrittenDay& day) {
    const auto messages = counted(day.messages, "message");
    if (day.lines_added == 0) return fmt::format("{}: nothing to note in {}", day.session, messages);
    return fmt::format("{} {} ({} from {})", day.created ? "wrote" : "extended", day.path,
                       counted(day.lines_added, "line"), messages);
}

FlushReport flush_sessions(const Workspace& workspace, const Strings& sessions, const std::string& hint, Engine& engine,
                           const Clock& clock, const Observer& observer) {
    FlushReport report;
    for (const auto& session : sessions) {
        try {
            if (Queue{workspace, session}.is_settled()) continue;
            observer.progress("writing up " + session);
            SessionWriter{workspace, session, engine, clock}.write(hint, report.written);
        } catch (const Error& error) {
            report.failures.push_back(fmt::format("{} (session {} stays pending)", error.what(), session));
            if (dynamic_cast<const ModelUnavailable*>(&error) != nullptr) break;
        }
    }
    return report;
}

Capture statement_to_remember(const std::string& statement, Date day, const std::string& project) {
    Message message{.text = redact(trim(statement)), .verbatim = true};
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
    }
    return status;
}

}  // namespace reme
