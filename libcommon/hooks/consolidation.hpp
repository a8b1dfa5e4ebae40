#pragma once
#include "hosts/link.hpp"

namespace reme {

struct Consolidation {
    enum class Origin : std::uint8_t { manual, scheduled, overdue };

    Origin origin = Origin::manual;
    std::optional<Date> date;         // the last day to dream; without one, all that is pending is written up first
    std::optional<std::string> hint;  // in place of the saved one
};

// Dreams, after any other run for this host has ended, and gives the report. Throws if it fails.
std::string consolidate(const HostLink& link, const Consolidation& request);

// Does so if dreaming is on, no run is under way, and none began in the last day.
void consolidate_if_overdue(const HostLink& link, Instant now);

// {status, origin, date, started_at, completed_at}; null if there has been none.
Value last_consolidation(const HostLink& link);

// When the daily timer is next due.
Instant next_consolidation(const HostOptions& options, const Clock& clock);

// The lock of the connection whose timer runs for them all.
std::string timer_lock(Host host);

}  // namespace reme
