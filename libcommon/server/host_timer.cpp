#include "server/host_timer.hpp"

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/lock.hpp"
#include "base/stop.hpp"
#include "hooks/consolidation.hpp"
#include "server/ticking_clock.hpp"

namespace reme {
namespace {

constexpr double look_seconds = 2;
constexpr std::int64_t late_seconds = 120;  // a time that passed during sleep is left to the next conversation

}  // namespace

Value status_from_tool(const HostLink& link) {
    return parse_json(link.run_tool({"reme-hook", "status", std::string{name_of(link.host)}, "--json"},
                                    2 * link.options.request_seconds + 10),
                      "reme-hook");
}

void keep_daily_timer(const std::function<HostLink()>& link) {
    const Host host = link().host;
    const Clock clock{link().settings.timezone};
    const TickingClock ticking{clock};
    std::optional<Lock> lead;
    std::int64_t saved_at = -1;
    std::optional<Instant> due;
    std::int64_t done = 0;
    do {
        std::string_view failure = "scheduler_failed";
        try {
            make_own_folder(host);
            if (!lead) lead = Lock::attempt(timer_lock(host));
            if (!lead || is_disabled()) {
                lead.reset();
                continue;
            }
            if (const auto time = file_times(own_file(host, "config.json")).modified; saved_at != time) {
                due = clock.parse(status_from_tool(link())["auto_dream"]["next_run_at"].text());
                saved_at = time;
            }
            failure = "scheduled_dream_failed";
            if (!due || ticking.now() < due->seconds || due->seconds == done) continue;
            saved_at = -1;
            done = due->seconds;
            if (ticking.now() - done < late_seconds && !is_paused())
                consolidate(link(), {Consolidation::Origin::scheduled});
        } catch (const Error&) {
            if (!stop_requested()) link().log(failure);
        }
    } while (pause_for(look_seconds));
}

}  // namespace reme
