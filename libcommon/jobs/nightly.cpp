#include "jobs/nightly.hpp"

#include "dialog/queue.hpp"
#include "dream/report.hpp"

namespace reme {

SyncReport sync_and_settle(const DreamContext& setting, const SyncRequest& request, const Config& config,
                           Engine& engine, const Observer& observer) {
    SyncReport report = sync_workspace(setting, request, observer);
    if (!report.study_is_stale) return report;
    for (const auto& failure :
         consolidate_study(study_setting(setting.workspace, setting.clock, config), {}, engine, observer).failures)
        observer.warn(failure);
    report.sent += sync_workspace(setting, request, observer).sent;
    return report;
}

NightlyReport run_nightly(const DreamContext& setting, const DreamRequest& request, const Config& config,
                          Engine& engine, const Observer& observer) {
    const Workspace& workspace = setting.workspace;
    const Clock& clock = setting.clock;
    NightlyReport report;
    const auto attempt = [&](const std::function<Strings()>& part) {
        try {
            for (const auto& failure : part()) add_once(report.failures, failure);
        } catch (const Error& error) {
            add_once(report.failures, std::string{error.what()});
        }
    };
    const auto sync_if_asked = [&] {
        if (config.flag("sync.auto").value_or(false))
            report.syncs.push_back(sync_and_settle(setting, sync_request(config), config, engine, observer));
        return Strings{};
    };
    attempt(sync_if_asked);
    attempt([&] {
        return (report.flush = flush_sessions(workspace, sessions_to_look_at(workspace, Access::write), {}, engine,
                                              clock, observer))
            .failures;
    });
    attempt([&] { return failures_in(report.resources = scan_resources(workspace, {}, engine, clock, observer)); });
    {
        Dream dream{setting, request, engine, observer};
        attempt([&] {
            dream.run();
            return Strings{};
        });
        attempt([&] { return troubles_in(report.dream = dream.report()); });
    }
    attempt([&] {
        return (report.interests = refresh_interests(workspace, clock.today(), engine, clock, observer)).failures;
    });
    attempt([&] {
        return (report.study = follow_captured(study_setting(workspace, clock, config), engine, observer)).failures;
    });
    attempt(sync_if_asked);
    return report;
}

std::string format_report(const NightlyReport& report) {
    std::string text;
    for (const auto& sync : report.syncs) text += format_report(sync);
    for (const auto& day : report.flush.written) text += describe(day) + "\n";
    for (const auto& result : report.resources) text += describe(result) + "\n";
    for (const auto& line : report.study.log) text += line + "\n";
    return text + format_report(report.dream, false) + format_report(report.interests);
}

}  // namespace reme
