#pragma once
#include "capture/flush.hpp"
#include "dream/dream.hpp"
#include "proactive/refresh.hpp"
#include "resource/scan.hpp"
#include "study/study.hpp"
#include "sync/sync.hpp"

namespace reme {

// A sync, and if both machines had studied, the consolidation that this calls for.
SyncReport sync_and_settle(const DreamContext& setting, const SyncRequest& request, const Config& config,
                           Engine& engine, const Observer& observer);

struct NightlyReport {
    std::vector<SyncReport> syncs;
    FlushReport flush;
    std::vector<ResourceResult> resources;
    DreamReport dream;
    RefreshReport interests;
    StudyReport study;
    Strings failures;  // of every part
};

// Writes up conversations and documents, dreams, refreshes the agenda, and consolidates study; with sync.auto, between
// two syncs. A part that fails does not keep the next from running.
NightlyReport run_nightly(const DreamContext& setting, const DreamRequest& request, const Config& config,
                          Engine& engine, const Observer& observer);

std::string format_report(const NightlyReport& report);

}  // namespace reme
