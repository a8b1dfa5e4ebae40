#pragma once
#include "dream/dream.hpp"
#include "memory/memory.hpp"

namespace reme {

struct NightlyReport {
    FlushReport flush;
    DreamReport dream;
    Strings failures;  // of every part
};

// Writes up what is pending, then dreams. A part that fails does not keep the next from running.
NightlyReport run_nightly(const DreamSetting& setting, const DreamRequest& request, Engine& engine,
                          const Observer& observer);

std::string format_report(const NightlyReport& report);

}  // namespace reme
