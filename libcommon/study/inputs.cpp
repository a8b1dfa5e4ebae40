#include "study/inputs.hpp"

#include <map>
#include <set>
#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "dialog/dialog.hpp"
#include "dialog/forgotten.hpp"
#include "secrets/redaction.hpp"
#include "secrets/seen.hpp"

namespace reme {
namespace {

// So that switching it on, or importing years of transcripts, does not feed it all.
constexpr int captured_days = 30;

// A line that a crash cut short is passed over.
std::vector<Value> records_in(const Workspace& workspace, const std::string& path) {
    const auto text = workspace.read_text(path).value_or("");
    std::vector<Value> records;
    for (const auto line : split_lines(text))
        if (auto record = try_parse_json(line); record && record->is_map()) records.push_back(std::move(*record));
    return records;
}

void append(const Workspace& workspace, const std::string& path, const std::string& lines) {
    if (lines.empty()) return;
    make_folders(parent_of(workspace.file(path)));
    if (const auto ignore = workspace.file(std::string{inputs_folder} + "/.gitignore"); !exists(ignore))
        write_file(ignore, ".gitignore\nevents.jsonl\n");
    append_lines(workspace.file(path), lines);
}

std::vector<Event> events_of(const Workspace& workspace, Date day, const Clock& clock) {
    std::vector<Event> events;
    for (const auto& path : {parent_of(day_path(day, "")) + "/events.jsonl", input_path(day, "events.jsonl")}) {
        for (const auto& record : records_in(workspace, path)) {
            const auto& role = record["role"].text();
            if (role != "user" && role != "assistant") continue;
            events.push_back({record["session_key"].text(),
                              {record["id"].text(),
                               {role == "user" ? Role::user : Role::assistant, {}},
                               record["content"].text(),
                               clock.parse(record["timestamp"].text()),
                               day}});
        }
    }
    return events;
}

// The messages are all of one day.
std::size_t store_events(const Workspace& workspace, const std::string& session, const std::vector<Message>& messages,
                         Date day, const Clock& clock) {
    std::vector<Message> stored;
    std::set<std::string> ids;
    for (auto& event : events_of(workspace, day, clock)) {
        ids.insert(event.message.id);
        if (event.session == session) stored.push_back(std::move(event.message));
    }
    const std::size_t repeated = count_repeated(stored, messages, day);
    std::string lines;
    std::size_t count = 0;
    for (std::size_t i = 0; i < messages.size(); ++i) {
        const Message& message = messages[i];
        const auto id = message.id.empty() ? hash_id({session, std::to_string(stored.size() + count), message.text})
                                           : hash_id({message.key()});
        const bool is_repeated = i < repeated && (message.id.empty() || repeated > 1);
        if (is_repeated || (!message.id.empty() && !ids.insert(id).second)) continue;
        const Instant time = message.time.value_or(clock.now());
        lines +=
            to_json(Value::map({{"session_key", session},
                                {"timestamp", clock.day_of(time) == day ? clock.text(time) : day.text() + "T12:00:00"},
                                {"role", role_name(message.speaker.role)},
                                {"content", message.text},
                                {"id", id}})) +
            "\n";
        ++count;
    }
    append(workspace, input_path(day, "events.jsonl"), lines);
    return count;
}

using MessagesByDay = std::map<Date, std::vector<Message>>;

MessagesByDay split_by_day(const Capture& batch, const Clock& clock) {
    MessagesByDay by_day;
    for (const auto& message : batch.messages)
        by_day[batch.day.value_or(message.day.value_or(clock.day_of(message.time.value_or(clock.now()))))].push_back(
            message);
    return by_day;
}

// Ages and the plan count from the last day of study, so one far ahead would put them all out. Tomorrow may be
// another zone's today.
bool is_ahead(Date day, const Clock& clock) { return day > clock.today() + 1; }

std::size_t store_by_day(const Workspace& workspace, const std::string& session, const MessagesByDay& by_day,
                         const Clock& clock) {
    const Lock lock = lock_study_input(workspace);
    std::size_t count = 0;
    for (const auto& [day, messages] : by_day) count += store_events(workspace, session, messages, day, clock);
    return count;
}

// Of one day's rows, those to store. A file that repeats no more than half of what its name brought before is another
// file, and all of it counts.
Strings unstored(const Strings& rows, const std::vector<Value>& stored, const std::string& source,
                 const std::string& batch) {
    std::multiset<std::string> earlier;
    for (const auto& record : stored) {
        if (record["batch"].text() == batch) return {};
        if (!source.empty() && record["source"].text() == source)
            earlier.insert(to_json(record.without("source").without("batch")));
    }
    const std::size_t total = earlier.size();
    Strings rest;
    for (const auto& row : rows) {
        if (const auto same = earlier.find(row); same != earlier.end())
            earlier.erase(same);
        else
            rest.push_back(row);
    }
    return 2 * (rows.size() - rest.size()) > total ? rest : rows;
}

}  // namespace

Lock lock_study_input(const Workspace& workspace) { return State{workspace}.lock("study-input"); }

bool DayInput::has_new_events() const {
    return std::any_of(events.begin(), events.end(), [](const Event& event) { return event.is_new; });
}

DayInput read_day_input(const Workspace& workspace, const StudyDay& day, const Clock& clock) {
    DayInput input{events_of(workspace, day.date, clock)};
    input.through = day.through;
    bool is_taken = false;
    std::string last;
    for (auto event = input.events.rbegin(); event != input.events.rend(); ++event) {
        Message& message = event->message;
        if (message.id.empty()) message.text = redact(message.text);
        if (last.empty()) last = message.id;
        is_taken = std::erase(input.through, message.id) > 0 || is_taken;
        event->is_new = message.id.empty() ? day.stored.is_null() : !is_taken;
    }
    if (!last.empty()) input.through.push_back(last);
    const auto path = input_path(day.date, "results.jsonl");
    Value fresh = Value::list();
    for (auto& record : records_in(workspace, path))
        if (++input.results > day.results) fresh.push(std::move(record));
    input.new_results = read_results(fresh, path, {day.date, day.date});
    return input;
}

std::size_t store_results(const Workspace& workspace, const std::vector<Result>& results, const std::string& source,
                          bool again) {
    const Forgotten forgotten{workspace};
    std::map<Date, Strings> by_day;
    for (const auto& result : results)
        if (auto row = to_json(result_record(result)); !forgotten.has_words() || !forgotten.occurs_in(row))
            by_day[result.day].push_back(std::move(row));
    const Lock lock = lock_study_input(workspace);
    std::size_t count = 0;
    for (const auto& [day, rows] : by_day) {
        Strings sorted = rows;
        std::sort(sorted.begin(), sorted.end());
        const auto batch = hash_id({join(sorted, "\n")}).substr(0, 8);
        const auto path = input_path(day, "results.jsonl");
        std::string lines;
        for (const auto& row : again ? rows : unstored(rows, records_in(workspace, path), source, batch)) {
            Value record = parse_json(row, path);
            record.set("source", source);
            record.set("batch", batch);
            lines += to_json(record) + "\n";
            ++count;
        }
        append(workspace, path, lines);
    }
    return count;
}

std::size_t store_conversation(const Workspace& workspace, Capture batch, const Clock& clock, const Warn& warn) {
    if (const auto barred = Forgotten{workspace}.keep_out(batch.messages, batch.session, batch.day))
        warn(fmt::format("left out what had been forgotten, from {}", counted(barred, "message")));
    SeenSecrets seen{secrets_file(workspace, batch.session)};
    mask_secrets(batch.messages, seen);
    MessagesByDay by_day = split_by_day(batch, clock);
    if (!by_day.empty() && is_ahead(by_day.rbegin()->first, clock))
        throw Error{"{} is in the future", by_day.rbegin()->first.text()};
    by_day.erase(by_day.begin(), by_day.lower_bound(Date{}));
    return store_by_day(workspace, batch.session, by_day, clock);
}

std::size_t store_captured(const Workspace& workspace, const Clock& clock) {
    const State state{workspace};
    const Lock lock = state.share("dialogs");
    const auto file = state.local_file("study-dialogs.json");
    const Value before = read_record_file(file);
    Value sizes = Value::map();
    std::size_t count = 0;
    for (const auto& session : list_sessions(workspace)) {
        const auto size =
            std::to_string(file_size(workspace.file(workspace.dialog_folder() + "/" + session + ".jsonl")));
        sizes.append(session, size);
        if (before[session].text() == size) continue;
        Capture batch{session, read_dialog(workspace, session, clock).messages};
        std::erase_if(batch.messages, [](const Message& message) { return message.verbatim; });
        MessagesByDay by_day = split_by_day(batch, clock);
        std::erase_if(by_day, [&](const auto& one) {
            return one.first < clock.today() - captured_days || is_ahead(one.first, clock);
        });
        count += store_by_day(workspace, session, by_day, clock);
    }
    write_file(file, to_json(sizes));
    return count;
}

}  // namespace reme
