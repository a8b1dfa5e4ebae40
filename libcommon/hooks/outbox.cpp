#include "hooks/outbox.hpp"

#include <map>
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "secrets/seen.hpp"

namespace reme {
namespace {

std::size_t turns_in(const Value& entry) {
    const auto& messages = entry["messages"].items();
    return static_cast<std::size_t>(std::count_if(
        messages.begin(), messages.end(), [](const Value& message) { return message["role"].text() == "user"; }));
}

// In the order in which they were said.
Strings entries_in(const std::string& folder) {
    Strings files;
    for (const auto& name : list_folder(folder))
        if (name.ends_with(".json") && !name.starts_with('.')) files.push_back(fmt::format("{}/{}", folder, name));
    return files;
}

}  // namespace

void Outbox::put(Capture batch, const Clock& clock) const {
    SeenSecrets seen{fmt::format("{}/{}/secrets", folder_, batch.session)};
    mask_secrets(batch.messages, seen);
    std::map<Date, Value> days;
    for (Message message : batch.messages) {
        message.time = message.time.value_or(clock.now());
        days.try_emplace(clock.day_of(*message.time), Value::list())
            .first->second.push(to_stored_record(message, clock));
    }
    for (const auto& [day, messages] : days)
        write_file(fmt::format("{}/{}/{}-{}-{}.json", folder_, batch.session, day.text(), file_clock_nanoseconds(),
                               batch.messages.front().key()),
                   to_json(Value::map({{"session_id", batch.session},
                                       {"date", day.text()},
                                       {"project", batch.project},
                                       {"messages", messages}})));
}

bool Outbox::deliver_batch(const std::string& session, bool all) const {
    Value batch;
    Strings taken;
    bool is_closed = false;
    for (const auto& file : entries_in(fmt::format("{}/{}", folder_, session))) {
        const Value entry = read_record_file(file);
        if (!entry["messages"].is_list()) continue;  // a damaged one holds up no other
        if (link_.options.excludes(entry["project"].text(), "")) continue;
        is_closed = !taken.empty() && (entry["date"].text() != batch["date"].text() ||
                                       entry["project"].text() != batch["project"].text());
        if (is_closed || turns_in(batch) >= link_.options.batch_turns) break;
        Value messages = taken.empty() ? Value::list() : batch["messages"];
        for (const auto& message : entry["messages"].items()) messages.push(message);
        (batch = entry).set("messages", messages);
        taken.push_back(file);
    }
    if (taken.empty() || (!all && !is_closed && turns_in(batch) < link_.options.batch_turns)) return false;
    try {
        link_.call_service("auto_memory", batch, link_.options.background_seconds);
    } catch (const Error&) {
        link_.log("memory_failed", turns_in(batch), "DeliveryFailed");
        return false;
    }
    for (const auto& file : taken) remove_file(file);
    link_.log("memory_saved", turns_in(batch));
    return true;
}

void Outbox::deliver(bool all) const {
    for (const auto& session : list_folder(folder_)) {
        if (entries_in(fmt::format("{}/{}", folder_, session)).empty()) continue;
        const auto lock = Lock::attempt(fmt::format("{}/{}/writer.lock", folder_, session));
        while (lock && deliver_batch(session, all)) {
        }
    }
}

Outbox::Counts Outbox::count() const {
    Counts counts;
    const auto top = own_file(link_.host, "queue");
    for (const auto& endpoint : list_folder(top)) {
        const bool is_own = endpoint == link_.options.endpoint();
        for (const auto& session : list_folder(fmt::format("{}/{}", top, endpoint))) {
            const Strings files = entries_in(fmt::format("{}/{}/{}", top, endpoint, session));
            counts.sessions += is_own && !files.empty() ? 1 : 0;
            for (const auto& file : files)
                (is_own ? counts.turns : counts.turns_for_others) += turns_in(read_record_file(file));
        }
    }
    return counts;
}

}  // namespace reme
