#include "base/clock.hpp"

#include <cctz/time_zone.h>

#include <ctime>

#include "base/error.hpp"
#include "base/path.hpp"
#include "base/text.hpp"

namespace reme {
namespace {

using TimePoint = cctz::time_point<cctz::seconds>;

// cctz keeps the zones that it has loaded.
cctz::time_zone zone_named(const std::string& name) {
    if (name.empty()) return cctz::local_time_zone();
    cctz::time_zone zone;
    if (!cctz::load_time_zone(name, &zone))
        throw Error{"'{}' is not a known zone; use a name such as Europe/Lisbon", name};
    return zone;
}

TimePoint point_of(Instant instant) { return TimePoint{cctz::seconds{instant.seconds}}; }

}  // namespace

void require_zone(const std::string& name) {
    if (!name.empty()) zone_named(name);
}

Clock::Clock(std::string zone) : zone_{std::move(zone)}, now_{std::time(nullptr)} {
    if (const auto given = variable("REME_NOW")) {
        const auto instant = parse(*given);
        if (!instant) throw Error{"REME_NOW: '{}' is not a time such as 2026-03-02T09:15:00Z", *given};
        now_ = *instant;
    }
}

Date Clock::day_of(Instant instant) const {
    const cctz::civil_day day{cctz::convert(point_of(instant), zone_named(zone_))};
    return Date{static_cast<std::int32_t>(day - cctz::civil_day{})};
}

int Clock::offset_minutes(Instant instant) const { return zone_named(zone_).lookup(point_of(instant)).offset / 60; }

std::string Clock::text(Instant instant) const {
    return cctz::format("%Y-%m-%dT%H:%M:%S%Ez", point_of(instant), zone_named(zone_));
}

std::optional<Instant> Clock::parse(std::string_view text) const {
    if (const auto number = parse_number(text)) {
        const double seconds = *number > 1e11 ? *number / 1000 : *number;
        if (seconds < 1e8 || seconds > 1e11) return std::nullopt;
        return Instant{static_cast<std::int64_t>(seconds)};
    }
    std::string iso{trim(text)};
    if (!Date::parse(iso.substr(0, 10))) return std::nullopt;
    if (iso.size() > 10 && iso[10] == ' ') iso[10] = 'T';
    for (const char* format :
         {"%Y-%m-%dT%H:%M:%E*S %Ez", "%Y-%m-%dT%H:%M:%E*S", "%Y-%m-%dT%H:%M %Ez", "%Y-%m-%dT%H:%M", "%Y-%m-%d"})
        if (TimePoint point; cctz::parse(format, iso, zone_named(zone_), &point))
            return Instant{point.time_since_epoch().count()};
    return std::nullopt;
}

}  // namespace reme
