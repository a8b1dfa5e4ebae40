#pragma once
#include "base/observer.hpp"
#include "judge/engine.hpp"
#include "study/publish.hpp"

namespace reme {

struct StudyContext {
    const Workspace& workspace;
    const Clock& clock;
    std::string language;
    bool takes_captured = false;  // study.enabled
};

StudyContext study_setting(const Workspace& workspace, const Clock& clock, const Config& config);

struct StudyReport {
    Strings log;  // as in HISTORY.md
    std::set<Date> days;
    std::string commit;
    Strings failures;  // their input stays pending
};

struct StudyRequest {
    bool retry = false;        // days that were parked
    std::optional<Date> redo;  // a day to make again from its input
};

// Takes pending input into its days. A day that fails stays as it was, and does not stop the others.
StudyReport consolidate_study(const StudyContext& context, const StudyRequest& request, Engine& engine,
                              const Observer& observer);

// The same for the other workflows and timers to call: it does nothing unless study.enabled is set.
StudyReport follow_captured(const StudyContext& context, Engine& engine, const Observer& observer);

// The graphs, the plan, MEMORY.md and each day's Markdown, from the days' JSON and the recorded edits.
StudyReport rebuild_study(const StudyContext& context);

// With no graph, the one that has `from`; that of knowledge if both do.
StudyReport merge_concepts(const StudyContext& context, std::optional<GraphKind> graph, const std::string& from,
                           const std::string& into);

Value report_record(const StudyReport& report);

}  // namespace reme
