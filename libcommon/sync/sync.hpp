#pragma once
#include "base/observer.hpp"
#include "changes/draft.hpp"
#include "config/config.hpp"
#include "sync/gather.hpp"

namespace reme {

struct SyncRequest {
    std::string remote;  // a name or an address; empty for the usual one
    Sharing sharing;
    bool review = false;  // push the held changes' branches too
    bool pushes = true;
};

// As the keys under `sync` say.
SyncRequest sync_request(const Config& config);

struct SyncReport {
    std::string remote;
    std::size_t committed = 0;  // files
    std::size_t received = 0;   // commits
    std::size_t sent = 0;
    std::size_t replayed = 0;
    std::size_t forgotten = 0;
    Strings held;                                // ids of changes that could not be replayed
    std::map<std::string, std::string> renamed;  // our files that made way for theirs
    Strings branches;                            // pushed for review
    bool study_is_stale = false;                 // it wants consolidating
};

// Commits, fetches, combines and pushes. Wherever it fails or is killed, the workspace works and the next one finishes.
SyncReport sync_workspace(const DreamContext& context, const SyncRequest& request, const Observer& observer);

std::string format_report(const SyncReport& report);
Value report_record(const SyncReport& report);

}  // namespace reme
