#include "hooks/recording.hpp"

#include <limits>
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "dialog/byte_stream.hpp"
#include "dialog/capture.hpp"
#include "dialog/queue.hpp"
#include "dialog/voices.hpp"
#include "dialog/wishes.hpp"
#include "hooks/outbox.hpp"
#include "hosts/off_record.hpp"
#include "workspace/places.hpp"

namespace reme {
namespace {

constexpr std::int64_t keep_seconds = std::int64_t{7} * 86400;

Strings progress_files(const HostLink& link) {
    Strings files;
    for (const auto& name : list_folder(own_file(link.host, "transcripts")))
        if (name.ends_with(".json")) files.push_back(own_file(link.host, "transcripts/" + name));
    return files;
}

// Such a turn is written up at once, since the next conversation may begin before its batch is full.
bool may_change_rules(std::vector<Message> messages, const std::string& project) {
    constexpr double suspicious = 0.3;
    const auto takes_back = [](const Message& message) {
        return message.speaker == Speaker{} &&
               (asks_to_forget(message.text) || taken_back_by(message.text) != TakenBack::nothing);
    };
    if (std::ranges::any_of(messages, takes_back)) return true;
    for (auto& message : messages) message.project = project;
    return std::ranges::any_of(
        read_turns(turns_of(typed_pieces(std::move(messages)), false)), [&](const Remark& remark) {
            return (remark.worth >= Remark::Worth::if_said_again && remark.label == Label::rule) ||
                   remark.odds.of(Label::rule) + (project.empty() ? 0 : remark.odds.of(Label::taste)) >= suspicious;
        });
}

}  // namespace

Recording::Recording(const HostLink& link, std::string transcript)
    : link_{link},
      transcript_{std::move(transcript)},
      stem_{own_file(link.host, "transcripts/" + hash_id({transcript_}))} {}

// The file is empty during a skip, and afterwards holds where it ended. Hooks write it without waiting for a lock.
void Recording::begin_skip() const {
    make_own_folder(link_.host);
    write_file(stem_ + ".skip", "", Sync::no);
}

void Recording::end_skip() const {
    if (read_file_if_any(stem_ + ".skip") == "")
        write_file(stem_ + ".skip", std::to_string(file_size(transcript_)), Sync::no);
}

void Recording::enrol() const {
    make_own_folder(link_.host);
    if (!exists(stem_ + ".json"))
        write_file(stem_ + ".json", to_json(Value::map({{"transcript", transcript_}})), Sync::no);
}

Recording::Progress Recording::load() const {
    const Value record = read_record_file(stem_ + ".json");
    return {static_cast<std::uint64_t>(record["offset"].integer().value_or(0)),
            static_cast<std::size_t>(record["turns"].integer().value_or(0)), record["sessions"].texts(),
            record["due"].boolean().value_or(false)};
}

// Losing the record costs only a second reading, since no message is stored twice.
void Recording::change(const std::function<void(Progress&)>& edit) const {
    const Lock lock{stem_ + ".lock"};
    Progress progress = load();
    enrol();
    edit(progress);
    write_file(stem_ + ".json",
               to_json(Value::map({{"transcript", transcript_},
                                   {"offset", progress.offset},
                                   {"turns", progress.turns},
                                   {"sessions", progress.sessions},
                                   {"due", progress.is_due}})),
               Sync::no);
}

// Whole lines, the last of which begins before `end`. Moves `offset` past them.
std::vector<Conversation> Recording::read_from(std::uint64_t& offset, std::uint64_t end, const Clock& clock) const {
    TranscriptReader reader{transcript_, !link_.options.root_agents_only, clock};
    if (offset > 0) {
        // Codex says only on its first line whose conversation it is.
        auto head = ByteStream::of_file(transcript_);
        const auto start = head.peek(1 << 20);
        reader.read(start.substr(0, start.find('\n')));
        reader.take();
        reader.skip();
    }
    std::uint64_t place = offset;
    const auto length = ByteStream::of_file(transcript_, offset)
                            .for_each_line(
                                [&](auto line) {
                                    if (place >= end) return;
                                    reader.read(line);
                                    place += line.size() + 1;
                                },
                                false);
    offset = place < end ? offset + length : place;
    return reader.take();
}

void Recording::pass_over(std::uint64_t end, const Clock& clock) const {
    change([&](Progress& progress) {
        for (const auto& part : read_from(progress.offset, end, clock)) OffRecord::note_messages(part.messages);
    });
}

void Recording::read_new(Progress& progress, const Clock& clock) const {
    const auto skip = read_file_if_any(stem_ + ".skip");
    const std::uint64_t size = file_size(transcript_);
    if (skip == "" || size == 0) return;
    if (size < progress.offset) progress.offset = 0;  // it was replaced
    progress.offset =
        std::max(progress.offset, static_cast<std::uint64_t>(parse_integer(skip.value_or("0")).value_or(0)));
    if (size <= progress.offset) return;

    const OffRecord off_record;
    Places places{Workspace{link_.root}};
    for (auto& part : read_from(progress.offset, std::numeric_limits<std::uint64_t>::max(), clock)) {
        off_record.keep_out(part.messages);
        if (part.messages.empty()) continue;
        const auto project = places.project_of(part.place);
        if (link_.options.excludes(project, part.place.folder)) continue;
        const auto asked = std::count_if(part.messages.begin(), part.messages.end(),
                                         [](const Message& message) { return message.speaker.role == Role::user; });
        const auto turns = static_cast<std::size_t>(asked);
        if (const auto large = std::ranges::count(part.messages, true, &Message::is_too_large))
            link_.log("memory_skipped", static_cast<std::size_t>(large), "MessageTooLarge");
        const bool is_urgent = may_change_rules(part.messages, project);
        Capture batch{part.session, std::move(part.messages), {}, project};
        if (link_.is_remote()) {
            keep_off_record(batch.messages, {});
            std::erase_if(batch.messages, [](const Message& message) { return message.deed.has_value(); });
            Outbox{link_}.put(batch, clock);
        } else {
            const Workspace workspace = link_.workspace(Access::write);
            places.settle(part.place, project);
            if (capture(workspace, std::move(batch), clock, [](const std::string&) {}) == 0) continue;
            progress.is_due = progress.is_due || is_urgent;
            progress.turns += turns;
            add_once(progress.sessions, part.session);
        }
        link_.log("memory_queued", turns);
    }
}

// One process at a time, which also takes what comes meanwhile, so that a slow model leaves no crowd waiting.
void Recording::write_up() const {
    const auto is_wanted = [&](const Progress& progress) {
        return !progress.sessions.empty() && (progress.is_due || progress.turns >= link_.options.batch_turns);
    };
    while (is_wanted(load())) {
        const auto lock = Lock::attempt(stem_ + ".writer");
        const Progress before = load();
        if (!lock || !is_wanted(before)) return;
        try {
            const Strings stored = list_sessions(link_.workspace(Access::read));  // one may have been forgotten
            for (const auto& session : before.sessions)
                if (has(stored, session))
                    link_.run_tool({"reme-memory", "flush", "--session=" + session}, link_.options.background_seconds);
        } catch (const Error&) {
            return link_.log("memory_failed", before.turns, "WriteUpFailed");
        }
        change([&](Progress& progress) {
            progress.turns -= std::min(progress.turns, before.turns);
            if (progress.offset == before.offset) progress = {progress.offset};
        });
        link_.log("memory_saved", before.turns);
    }
}

void Recording::advance(bool at_boundary, const Clock& clock) const {
    change([&](Progress& progress) {
        read_new(progress, clock);
        progress.is_due = !progress.sessions.empty() && (progress.is_due || at_boundary);
    });
    link_.is_remote() ? Outbox{link_}.deliver(at_boundary) : write_up();
}

void Recording::store_all(const HostLink& link, const Clock& clock) {
    for (const auto& file : progress_files(link))
        if (const Recording recording{link, read_record_file(file)["transcript"].text()};
            file_size(recording.transcript_) > recording.load().offset)
            recording.change([&](Progress& progress) { recording.read_new(progress, clock); });
}

void Recording::sweep(const HostLink& link, const Clock& clock) {
    for (const auto& file : progress_files(link)) {
        const Recording recording{link, read_record_file(file)["transcript"].text()};
        const Progress progress = recording.load();
        try {
            if (!progress.sessions.empty() || file_size(recording.transcript_) > progress.offset)
                recording.advance(true, clock);
            else if (!exists(recording.transcript_) && clock.now().seconds - modified_seconds(file) > keep_seconds)
                for (const char* ending : {".skip", ".lock", ".writer", ".json"})
                    remove_file(file.substr(0, file.size() - 5) + ending);
        } catch (const Error&) {
            link.log("retry_failed", progress.turns, "CaptureFailed");
        }
    }
    if (link.is_remote()) Outbox{link}.deliver(true);
}

Recording::Waiting Recording::waiting(const HostLink& link) {
    Waiting all;
    if (!is_folder(link.root)) return all;
    const Workspace workspace = link.workspace(Access::read);
    for (const auto& file : progress_files(link)) {
        const Value record = read_record_file(file);
        Strings sessions = record["sessions"].texts();
        // Another tool may have written them up.
        std::erase_if(sessions, [&](const std::string& session) {
            return !exists(workspace.file(dialog_path(workspace, session))) || Queue{workspace, session}.is_settled();
        });
        all.sessions += sessions.size();
        if (!sessions.empty()) all.turns += static_cast<std::size_t>(record["turns"].integer().value_or(0));
    }
    return all;
}

}  // namespace reme
