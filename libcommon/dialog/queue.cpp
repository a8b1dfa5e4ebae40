#include "dialog/queue.hpp"

#include "workspace/day_index.hpp"
#include "workspace/settled.hpp"
#include "workspace/state.hpp"

namespace reme {
namespace {

std::size_t count_through(const std::vector<Message>& messages, const std::string& key) {
    std::size_t count = key.empty() ? 0 : messages.size();
    while (count > 0 && messages[count - 1].key() != key) --count;
    return count;
}

// Another program that stored messages and left a note has written them up.
std::size_t count_foreign(const std::vector<Message>& messages) {
    const auto ours =
        std::find_if(messages.begin(), messages.end(), [](const Message& message) { return message.day; });
    return static_cast<std::size_t>(ours - messages.begin());
}

}  // namespace

std::optional<std::string> find_session_note(const Workspace& workspace, const std::string& session, Date day) {
    const auto dialog = dialog_path(workspace, session);
    for (const DayNoteHead* note : heads_of_day(workspace, day))
        if ((note->session == session || note->conversation == dialog) && !note->fields.has(full_field))
            return note->path;
    return std::nullopt;
}

Strings sessions_to_look_at(const Workspace& workspace, Access access) {
    Settled settled{workspace, "dialogs"};
    const auto dialogs = workspace.file(workspace.dialog_folder());
    const auto queues = State{workspace}.local_file("queue");
    Strings sessions = list_sessions(workspace);
    std::erase_if(sessions, [&](const std::string& session) {
        const auto stamp = settled.stamp_of(
            {fmt::format("{}/{}.jsonl", dialogs, session), fmt::format("{}/{}.json", queues, session)});
        if (settled.contains(stamp)) return true;
        try {
            const Queue queue{workspace, session};
            if (!queue.is_settled() || queue.parked_count() + queue.skipped_count() > 0) return false;
        } catch (const Error&) {
            return false;  // whoever looks at it reports that
        }
        settled.add(stamp);
        return true;
    });
    if (access == Access::write && !sessions.empty()) settled.save();
    return sessions;
}

Queue::Queue(const Workspace& workspace, std::string session)
    : workspace_{workspace},
      session_{std::move(session)},
      file_{State{workspace}.local_file("queue/" + session_ + ".json")} {
    const Value record = read_record_file(file_);
    settled_bytes_ = static_cast<std::size_t>(record["settled_bytes"].integer().value_or(0));
    parked_ = record["parked"].texts();
    skipped_ = static_cast<std::size_t>(record["skipped"].integer().value_or(0));
    for (const auto& day : record["written_through"].keys())
        if (const auto date = Date::parse(day)) written_through_[*date] = record["written_through"][day].text();
}

bool Queue::is_settled() const {
    return file_size(workspace_.file(dialog_path(workspace_, session_))) == settled_bytes_;
}

std::vector<SessionDay> Queue::read_days(const Clock& clock) {
    Dialog dialog = read_dialog(workspace_, session_, clock);
    read_bytes_ = dialog.bytes;
    skipped_ = static_cast<std::size_t>(std::ranges::count(dialog.messages, true, &Message::is_too_large));
    std::map<Date, std::vector<Message>> by_day;
    for (auto& message : dialog.messages)
        if (message.day || message.time)
            by_day[message.day ? *message.day : clock.day_of(*message.time)].push_back(std::move(message));

    std::vector<SessionDay> days;
    for (auto& [date, messages] : by_day) {
        SessionDay& day = days.emplace_back(SessionDay{date, std::move(messages)});
        for (std::size_t i = 0; i < day.messages.size() && !parked_.empty(); ++i)
            if (has(parked_, day.messages[i].key())) day.parked.push_back(i);
        if (written_through_.contains(date)) day.written = count_through(day.messages, written_through_[date]);
        const auto note =
            day.written < day.messages.size() ? find_session_note(workspace_, session_, date) : std::nullopt;
        if (!note) continue;
        const auto key = frontmatter_at(workspace_, *note).text("written_through");
        const std::size_t by_note = key.empty() ? count_foreign(day.messages) : count_through(day.messages, key);
        day.unconfirmed = by_note > day.written;
        day.written = std::max(day.written, by_note);
    }
    return days;
}

void Queue::mark_written(Date day, const Message& last) {
    written_through_[day] = last.key();
    save();
}

void Queue::set_parked(std::span<const Message> messages, bool parked) {
    for (const auto& message : messages) {
        std::erase(parked_, message.key());
        if (parked) parked_.push_back(message.key());
    }
    save();
}

void Queue::rewind(const std::map<Date, std::string>& written_through, const Strings& lost) {
    written_through_ = written_through;
    std::erase_if(parked_, [&](const std::string& key) { return has(lost, key); });
    settled_bytes_ = 0;
    written_through_.empty() && parked_.empty() ? remove_file(file_) : save();
}

void Queue::mark_settled() {
    if (std::exchange(settled_bytes_, read_bytes_) != read_bytes_) save();
}

void Queue::save() const {
    Value days = Value::map();
    for (const auto& [day, key] : written_through_) days.append(day.text(), key);
    Value record = Value::map({{"settled_bytes", settled_bytes_}, {"written_through", days}});
    if (!parked_.empty()) record.set("parked", parked_);
    if (skipped_ > 0) record.set("skipped", skipped_);
    write_file(file_, to_json(record) + "\n");
}

}  // namespace reme
