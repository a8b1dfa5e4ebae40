#include "hooks/consolidation.hpp"

#include "base/cron.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/lock.hpp"
#include "base/stop.hpp"

namespace reme {
namespace {

std::string state_file(const HostLink& link, std::string_view name) {
    return own_file(link.host, fmt::format("state/{}/{}", link.is_remote() ? link.options.endpoint() : "local", name));
}

std::string dream(const HostLink& link, const Consolidation& request, Date today) {
    const auto hint = request.hint.value_or(link.options.dream_hint);
    const double seconds = link.options.background_seconds;
    if (link.is_remote())
        return link.call_service("auto_dream",
                                 Value::map({{"date", request.date.value_or(today).text()}, {"hint", hint}}), seconds);
    link.workspace(Access::write);
    if (request.date) return link.run_tool({"reme-dream", "--date=" + request.date->text(), "--hint=" + hint}, seconds);
    return link.run_tool({"reme", "nightly", "--verbose", "hint=" + hint}, seconds);
}

// The caller holds the lock. The record has no error text, which might quote a note.
std::string run_and_record(const HostLink& link, const Consolidation& request) {
    constexpr const char* origins[] = {"manual", "scheduled", "overdue"};
    const Clock clock{link.settings.timezone};
    Value record = Value::map({{"status", "running"},
                               {"origin", origins[static_cast<int>(request.origin)]},
                               {"date", request.date.value_or(clock.today()).text()},
                               {"started_at", clock.now().seconds},
                               {"completed_at", {}}});
    write_file(state_file(link, "dream.json"), to_json(record), Sync::no);
    link.log("dream_started");
    const auto conclude = [&](const std::string& status) {
        record.merge(Value::map({{"status", status}, {"completed_at", Clock{link.settings.timezone}.now().seconds}}));
        write_file(state_file(link, "dream.json"), to_json(record), Sync::no);
        link.log("dream_" + status);
    };
    try {
        auto report = dream(link, request, clock.today());
        conclude("completed");
        return report;
    } catch (const Error&) {
        conclude(stop_requested() ? "cancelled" : "failed");
        throw;
    }
}

}  // namespace

std::string consolidate(const HostLink& link, const Consolidation& request) {
    make_own_folder(link.host);
    const Lock lock{state_file(link, "dream.lock")};
    return run_and_record(link, request);
}

void consolidate_if_overdue(const HostLink& link, Instant now) {
    const auto lock = link.options.dreams ? Lock::attempt(state_file(link, "dream.lock")) : std::nullopt;
    const Value last = read_record_file(state_file(link, "dream.json"));
    // One that failed is tried again after an hour.
    const std::int64_t wait = last["status"].text() == "completed" ? 86400 : 3600;
    if (lock && now.seconds - last["started_at"].integer().value_or(0) > wait)
        run_and_record(link, {Consolidation::Origin::overdue});
}

Value last_consolidation(const HostLink& link) {
    Value last = read_record_file(state_file(link, "dream.json"));
    if (last["status"].text() == "running" && Lock::attempt(state_file(link, "dream.lock")))
        last.set("status", "interrupted");
    return last;
}

Instant next_consolidation(const HostOptions& options, const Clock& clock) {
    const Cron cron{options.dream_cron};
    Instant at{clock.now().seconds / 60 * 60 + 60};
    while (!cron.is_due(at, clock)) at.seconds += 60;
    return at;
}

std::string timer_lock(Host host) { return own_file(host, "scheduler.lock"); }

}  // namespace reme
