#include "server/scheduler.hpp"

#include <chrono>

#include "base/stop.hpp"
#include "server/ticking_clock.hpp"

namespace reme {
namespace {

using SteadyClock = std::chrono::steady_clock;

constexpr double longest_restart_seconds = 60;
constexpr std::int64_t longest_sleep_minutes = std::int64_t{7} * 24 * 60;

// Returns whether it succeeded.
bool run_and_log(const Service& service, const Job& job) {
    service.observer().progress(job.name + " starts");
    const Response response = service.run(job);
    if (response.success)
        service.observer().progress(fmt::format("{} is done: {}", job.name, answer_text(response)));
    else if (!stop_requested())
        service.observer().warn(fmt::format("{} failed: {}", job.name, failure_text(response)));
    return response.success;
}

void keep_running(const Service& service, const Job& job) {
    for (double delay = 1;; delay = std::min(2 * delay, longest_restart_seconds)) {
        const auto start = SteadyClock::now();
        if (run_and_log(service, job) || !job.restarts) return;
        if (SteadyClock::now() - start > std::chrono::minutes{1}) delay = 1;
        if (!pause_for(delay)) return;
    }
}

// A time that passed while the machine slept runs once on waking. One that passed during a run does not.
void keep_time(const Service& service, const Job& job, const TickingClock& ticking) {
    std::int64_t seen = ticking.start() / 60;  // and not now, since this thread may have begun late
    while (pause_for(ticking.now() / 60 > seen ? 0 : static_cast<double>(60 - ticking.now() % 60))) {
        const std::int64_t minute = ticking.now() / 60;
        const Clock clock = service.clock();
        bool is_due = false;
        for (auto at = std::max(seen + 1, minute - longest_sleep_minutes); at <= minute && !is_due; ++at)
            is_due = job.cron->is_due({at * 60}, clock);
        if (is_due) run_and_log(service, job);
        seen = std::max(seen, is_due ? ticking.now() / 60 : minute);
    }
}

}  // namespace

void start_schedules(const Service& service, Workers& workers) {
    const TickingClock ticking{service.clock()};
    for (const auto& job : service.jobs().all()) {
        if (job.can_run() && job.kind == Job::Kind::background) workers.start([&] { keep_running(service, job); });
        if (job.can_run() && job.kind == Job::Kind::cron)
            workers.start([&, ticking] { keep_time(service, job, ticking); });
    }
}

}  // namespace reme
