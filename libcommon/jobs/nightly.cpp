#include "jobs/nightly.hpp"

#include "dialog/dialog.hpp"
#include "dream/report.hpp"

namespace reme {

NightlyReport run_nightly(const DreamSetting& setting, const DreamRequest& request, Engine& engine,
                          const Observer& observer) {
    NightlyReport report{
        flush_sessions(setting.workspace, list_sessions(setting.workspace), {}, engine, setting.clock, observer)};
    report.failures = report.flush.failures;
    Dream dream{setting, request, engine, observer};
    try {
        dream.run();
    } catch (const Error& error) {
        report.failures.emplace_back(error.what());
    }
    report.dream = dream.report();
    for (auto& trouble : troubles_in(report.dream)) report.failures.push_back(std::move(trouble));
    return report;
}

std::string format_report(const NightlyReport& report) {
    std::string text;
    for (const auto& day : report.flush.written) text += describe(day) + "\n";
    return text + format_report(report.dream, false);
}

}  // namespace reme
