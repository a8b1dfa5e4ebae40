#include "capture/session_writer.hpp"

#include "base/hash.hpp"
#include "capture/daily_note.hpp"
#include "capture/echoes.hpp"
#include "capture/keeping.hpp"
#include "capture/rules.hpp"
#include "dialog/forgotten.hpp"
#include "dialog/queue.hpp"
#include "dialog/voices.hpp"
#include "secrets/redaction.hpp"
#include "statements/statement.hpp"
#include "workspace/day_index.hpp"
#include "workspace/strikes.hpp"

namespace reme {
namespace {

constexpr std::size_t context_messages = 4;

// Messages of one day that are written up in one go.
struct Batch {
    std::size_t begin;
    std::size_t end;
};

Batch batch_within(const SessionDay& day, Batch range, Engine& engine) {
    const auto& messages = day.messages;
    const bool verbatim = messages[range.begin].verbatim;
    const std::size_t limit = (verbatim ? std::nullopt : engine.judge().input_bytes()).value_or(~std::size_t{0});
    std::size_t end = range.begin + 1;
    for (std::size_t bytes = messages[range.begin].text.size(); end < range.end; ++end)
        if (messages[end].verbatim != verbatim || (bytes += messages[end].text.size()) > limit) break;
    return {range.begin, end};
}

WriteUp write_up_verbatim(const WriteUpRequest& request) {
    WriteUp write_up{"Remembered", request.note_name.empty() ? "Statements kept word for word" : ""};
    for (const auto& message : request.messages) write_up.lines.push_back({message.speaker, message.text});
    return write_up;
}

class SessionWriter {
public:
    SessionWriter(const Workspace& workspace, const std::string& session, const FlushRequest& request, Engine& engine,
                  const Clock& clock, FlushReport& report)
        : workspace_{workspace},
          session_{session},
          request_{request},
          engine_{engine},
          clock_{clock},
          report_{report} {}

    // False if something was forgotten meanwhile, so that the messages must be read again.
    bool write() {
        std::vector<SessionDay> days;
        {
            const Lock lock = State{workspace_}.lock_notes();
            forgotten_size_ = Forgotten{workspace_}.size();
            days = queue_.emplace(workspace_, session_).read_days(clock_);
        }
        for (auto& day : days)
            if (!write(day)) return false;
        return unless_forgotten([&] { queue_->mark_settled(); });
    }

private:
    bool unless_forgotten(const std::function<void()>& work) {
        const Lock lock = State{workspace_}.lock_notes();
        if (Forgotten{workspace_}.size() != forgotten_size_) return false;
        work();
        return true;
    }

    bool write(SessionDay& day) {
        const auto confirm = [&] {
            remove_temporary_files(workspace_.file(workspace_.folders.daily));
            refresh_day_index(workspace_, day.day);
            queue_->mark_written(day.day, day.messages[day.written - 1]);
        };
        if (day.unconfirmed && !unless_forgotten(confirm)) return false;
        const auto again = request_.retry ? day.parked : std::vector<std::size_t>{};
        if (again.empty() && day.written == day.messages.size()) return true;
        spoken_ = day.messages;
        settle_speakers(spoken_);

        for (std::size_t next = 0; next < again.size();) {
            Batch range{again[next], again[next]};
            while (has(again, range.end)) ++range.end;
            const Batch batch = batch_within(day, range, engine_);
            if (!attempt(day, batch)) return false;
            next += batch.end - batch.begin;
        }
        const std::size_t first_new = day.written;
        while (day.written < day.messages.size())
            if (!attempt(day, batch_within(day, {day.written, day.messages.size()}, engine_))) return false;
        if (is_host_session(session_)) drop_taken_back(day.messages, first_new, session_, workspace_, clock_);
        return true;
    }

    // At its third failure a batch is halved down to the messages that are at fault, and those are parked.
    bool attempt(SessionDay& day, Batch batch, bool is_last_try = false) {
        const auto messages = std::span{day.messages}.subspan(batch.begin, batch.end - batch.begin);
        const bool was_parked = batch.begin < day.written;
        std::optional<WriteUp> write_up;
        try {
            write_up = compose(day, batch);
        } catch (const Error& error) {
            if (is_outage(error) || (!is_last_try && !strikes_out(messages.front()))) throw;
            const std::size_t middle = batch.begin + messages.size() / 2;
            if (messages.size() > 1)
                return attempt(day, {batch.begin, middle}, true) && attempt(day, {middle, batch.end}, true);
            if (std::exchange(parked_now_, parked_now_ + 1) == 0) report_.failures.emplace_back();
            report_.failures.back() =
                fmt::format("{} (parked {} of session {} after three failures; try again with flush --retry)",
                            error.what(), counted(parked_now_, "message"), session_);
        }
        for (std::size_t place = batch.begin; place < batch.end; ++place) std::erase(day.parked, place);
        if (!write_up) day.parked.push_back(batch.begin);
        day.written = std::max(day.written, batch.end);
        std::optional<NoteChange> change;
        const bool is_written = unless_forgotten([&] {
            const Message& last = day.messages[day.written - 1];
            if (write_up) {
                const NoteOrigin origin{session_, day.day, day.messages.front(), last,
                                        messages.front().verbatim ? "" : engine_.name()};
                change = add_to_daily_note(workspace_, origin, *write_up, clock_);
                count(day.day, messages.size(), change);
            }
            if (was_parked || !write_up) queue_->set_parked(messages, !write_up);
            queue_->mark_written(day.day, last);
        });
        // A run that ends here leaves the rules in the note, for the dream.
        if (is_written && change && is_host_session(session_) && !write_up->rules.empty()) {
            const auto pieces = by_voice(std::span{spoken_}.subspan(batch.begin, messages.size()));
            keep_rules(write_up->rules, {change->path, day.messages.front().project, pieces, engine_.name()},
                       workspace_, clock_);
        }
        return is_written;
    }

    bool strikes_out(const Message& first) const {
        Strikes strikes{workspace_, "write-up"};
        const auto id = hash_id({session_, first.key()});
        strikes.add({id});
        return strikes.is_parked(id);
    }

    WriteUp compose(const SessionDay& day, Batch batch) {
        const std::span<const Message> spoken = spoken_;
        std::vector<Message> earlier;
        for (std::size_t place = batch.begin - std::min(batch.begin, context_messages); place < batch.begin; ++place)
            if (!has(day.parked, place)) earlier.push_back(spoken[place]);
        earlier = by_voice(earlier);
        const auto messages = by_voice(spoken.subspan(batch.begin, batch.end - batch.begin));
        if (messages.empty()) return {};
        WriteUpRequest request{day.day, earlier, messages, redact(request_.hint)};
        request.among_people = are_among_people(spoken);
        request.project = day.messages.front().project;
        if (is_host_session(session_))
            for (const auto& rule : rules_in(workspace_, request.project))
                request.rules.push_back(redact(spoken_form(rule.text)));
        if (const auto path = find_session_note(workspace_, session_, day.day)) {
            const auto frontmatter = frontmatter_at(workspace_, *path);
            request.note_name = redact(frontmatter.text("name"));
            request.note_description = redact(frontmatter.text("description"));
        }
        if (request.messages.front().verbatim) return write_up_verbatim(request);
        WriteUp write_up = engine_.judge().write_up(request);
        drop_echoes(write_up, engine_.known_notes, workspace_);
        return write_up;
    }

    void count(Date day, std::size_t messages, const std::optional<NoteChange>& change) {
        auto& written = report_.written;
        if (written.empty() || written.back().session != session_ || written.back().day != day)
            written.push_back({session_, day});
        WrittenDay& result = written.back();
        result.messages += messages;
        if (!change) return;
        result.path = change->path;
        result.created = result.created || change->created;
        result.lines_added += change->lines_added;
    }

    const Workspace& workspace_;
    const std::string& session_;
    const FlushRequest& request_;
    Engine& engine_;
    const Clock& clock_;
    FlushReport& report_;
    std::optional<Queue> queue_;
    std::size_t forgotten_size_ = 0;
    std::size_t parked_now_ = 0;
    std::vector<Message> spoken_;  // the day's messages, with their speakers settled
};

}  // namespace

void write_session(const Workspace& workspace, const std::string& session, const FlushRequest& request, Engine& engine,
                   const Clock& clock, FlushReport& report) {
    const Lock lock = State{workspace}.lock("write-up-" + hash_id({session}).substr(0, 2));
    SessionWriter writer{workspace, session, request, engine, clock, report};
    while (!writer.write()) {
    }
}

}  // namespace reme
