#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/date.hpp"

namespace reme {

struct Instant {
    std::int64_t seconds = 0;  // since 1970, UTC
};

// Throws unless it is an IANA zone's name, or empty.
void require_zone(const std::string& name);

// The time as one run of a tool sees it: a fixed "now" and a zone.
class Clock {
public:
    // `zone` is an IANA name, or empty for the system's. REME_NOW, if set, is the time. The C library keeps one zone
    // for the whole process, so make the first clock before starting threads, and give every clock the same zone.
    explicit Clock(const std::string& zone);

    Instant now() const { return now_; }
    Date today() const { return day_of(now_); }
    Date day_of(Instant instant) const;
    int offset_minutes(Instant instant) const;

    // ISO 8601 with the zone's offset.
    std::string text(Instant instant) const;

    // ISO 8601, or a Unix time in seconds or milliseconds. Text with no offset is in this zone.
    std::optional<Instant> parse(std::string_view text) const;

private:
    Instant now_;
};

}  // namespace reme
