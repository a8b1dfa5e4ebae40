#include "hooks/status.hpp"

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/version.hpp"
#include "hooks/consolidation.hpp"
#include "hooks/events.hpp"
#include "hooks/outbox.hpp"
#include "hooks/recording.hpp"
#include "hosts/install.hpp"
#include "workspace/git_files.hpp"

namespace reme {
namespace {

constexpr std::size_t recent_rows = 20;

bool is_held(const std::string& lock) { return exists(lock) && !Lock::attempt(lock); }

// Adds `at` to a record, for the seconds under `key`.
Value with_time(Value record, std::string_view key, const Clock& clock) {
    if (record.is_map()) record.set("at", clock.text({record[key].integer().value_or(0)}));
    return record;
}

Value ask(const HostLink& link, const std::string& job) {
    try {
        const double seconds = link.options.request_seconds;
        if (!link.is_remote()) link.workspace(Access::read);
        const auto answer = link.is_remote()
                                ? link.call_service(job, Value::map(), seconds)
                                : parse_json(link.run_tool({"reme", "--json", job}, seconds), job)["answer"].text();
        return Value::map({{"reachable", true}, {"answer", trim(answer)}});
    } catch (const Error& error) {
        return Value::map({{"reachable", false}, {"error", error.what()}});
    }
}

Value recent_activity(const HostLink& link, const Clock& clock) {
    const auto text = read_file_if_any(own_file(link.host, "hooks.log")).value_or("");
    const auto lines = split_lines(text);
    Value rows = Value::list();
    for (auto line = lines.rbegin(); line != lines.rend() && rows.items().size() < recent_rows; ++line) {
        const Value row = try_parse_json(*line).value_or(Value{});
        if (!row.is_map() || row["endpoint"].text() != link.options.endpoint()) continue;
        rows.items().insert(rows.items().begin(), with_time(row, "time", clock));
    }
    return rows;
}

Value timer_status(const HostLink& link, const Clock& clock) {
    const HostOptions& own = link.options;
    const bool runs = own.dreams && !own.is_unsafe && is_held(timer_lock(link.host));
    return Value::map({{"scheduler", "mcp"},
                       {"enabled", own.dreams},
                       {"cron", own.dream_cron},
                       {"timezone", link.settings.timezone},
                       {"phase", runs ? "running" : "stopped"},
                       {"next_run_at", runs ? Value{clock.text(next_consolidation(own, clock))} : Value{}},
                       {"last_run", with_time(last_consolidation(link), "started_at", clock)}});
}

std::string_view on_or_off(const Value& flag) { return flag.boolean().value_or(false) ? "on" : "off"; }

std::string minute_of(const Value& time) { return replace_all(time.text().substr(0, 16), "T", " "); }

}  // namespace

Value host_status(const HostLink& link) {
    const HostOptions& own = link.options;
    const Clock clock{link.settings.timezone};
    const auto outbox = Outbox{link}.count();
    const auto waiting =
        link.is_remote() ? Recording::Waiting{outbox.turns, outbox.sessions} : Recording::waiting(link);
    return Value::map(
        {{"host", name_of(link.host)},
         {"checked_at", clock.text(clock.now())},
         {"language", own.values["language"]},
         {"plugin_version", version()},
         {"installed", is_installed(link.host)},
         {"hooks_off", text_or_null(link.host == Host::other ? "" : why_hooks_are_off(link.host).value_or(""))},
         {"paused", is_paused()},
         {"working", is_held(work_lock(link.host))},
         {"mcpUrl", own.service_url},
         {"workspace", link.is_remote() ? Value{} : Value{link.root}},
         {"model", own.values["model"]},
         {"problems", own.problems},
         {"halted", own.is_unsafe},
         {"service", Value::map({{"health_check", ask(link, "health_check")}, {"status", ask(link, "status")}})},
         {"held", link.is_remote() ? Value{} : Value{count_review_branches(link.root)}},
         {"auto_recall", Value::map({{"enabled", own.recalls}})},
         {"auto_memory", Value::map({{"enabled", own.records},
                                     {"interval", own.batch_turns},
                                     {"queued_turns", waiting.turns},
                                     {"queued_sessions", waiting.sessions},
                                     {"other_endpoint_queued_turns", outbox.turns_for_others}})},
         {"auto_dream", timer_status(link, clock)},
         {"hook_trust", link.host == Host::codex
                            ? "Codex skips a hook until you trust it under /hooks; ReMe cannot tell whether you have"
                            : "not needed"},
         {"last_injected", with_time(read_record_file(own_file(link.host, "injected.json")), "time", clock)},
         {"recent_activity", recent_activity(link, clock)}});
}

std::string format_status(const Value& status) {
    constexpr std::size_t shown_rows = 5;
    const auto is_set = [&](const char* key) { return status[key].boolean().value_or(false); };
    const auto count = [](const Value& number, const char* noun) {
        return counted(static_cast<std::size_t>(number.integer().value_or(0)), noun);
    };
    const Host host = parse_host(status["host"].text());
    Strings lines{fmt::format("{}: {}", title_of(host),
                              is_set("halted")                 ? "halted until its settings are mended"
                              : is_set("paused")               ? "paused; reme-hook resume ends that"
                              : !status["hooks_off"].is_null() ? "its hooks are switched off"
                              : is_set("installed")
                                  ? "installed"
                                  : "no hooks in its settings; use reme-hook install, or the plugin")};
    const auto row = [&](std::string_view label, std::string_view text) {
        lines.push_back(fmt::format("  {:9} {}", label, one_line(text)));
    };
    for (const auto& problem : status["problems"].texts()) row("problem", problem);
    for (const auto& problem : status["hooks_off"].texts()) row("problem", problem);
    const Value& health = status["service"]["health_check"];
    row("memory", fmt::format("{}: {}", status[status["workspace"].is_null() ? "mcpUrl" : "workspace"].text(),
                              health[health.has("error") ? "error" : "answer"].text()));
    row("model", status["model"].text());
    row("recall", on_or_off(status["auto_recall"]["enabled"]));
    const Value& memory = status["auto_memory"];
    row("record",
        fmt::format("{}; {} queued in {}{}", on_or_off(memory["enabled"]), count(memory["queued_turns"], "turn"),
                    count(memory["queued_sessions"], "conversation"), is_set("working") ? "; at work now" : ""));
    if (memory["other_endpoint_queued_turns"].integer() > 0)
        row("", count(memory["other_endpoint_queued_turns"], "turn") + " queued for another mcpUrl");
    const Value& timer = status["auto_dream"];
    row("dream", fmt::format("{}, at {}; {}", on_or_off(timer["enabled"]), timer["cron"].text(),
                             timer["next_run_at"].is_null() ? "the timer is stopped"
                                                            : "next " + minute_of(timer["next_run_at"])));
    if (const Value& last = timer["last_run"]; last.is_map())
        row("", fmt::format("last {}: {} ({})", minute_of(last["at"]), last["status"].text(), last["origin"].text()));
    if (status["held"].integer() > 0) row("review", count(status["held"], "change") + " held; see reme-review pending");
    if (host == Host::codex) row("trust", status["hook_trust"].text());
    if (const Value& injected = status["last_injected"]; injected.is_map()) {
        row("injected", fmt::format("{}, {}", minute_of(injected["at"]), count(injected["bytes"], "byte")));
        for (const auto& citation : injected["passages"].texts()) row("", citation);
    }
    const auto& rows = status["recent_activity"].items();
    for (std::size_t first = rows.size() - std::min(rows.size(), shown_rows), i = first; i < rows.size(); ++i)
        row(i == first ? "activity" : "",
            fmt::format("{} {} {}", minute_of(rows[i]["at"]), rows[i]["event"].text(), rows[i]["error"].text()));
    return join(lines, "\n");
}

}  // namespace reme
