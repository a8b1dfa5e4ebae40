#include "base/clock.hpp"

#include <cstdlib>
#include <ctime>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

std::tm local_time(Instant instant) {
    const std::time_t seconds = instant.seconds;
    std::tm parts{};
    localtime_r(&seconds, &parts);
    return parts;
}

// Takes what the format matches from the start of the text.
bool consume(const char*& text, const char* format, std::tm& parts) {
    std::tm read = parts;
    const char* rest = strptime(text, format, &read);
    if (rest == nullptr) return false;
    text = rest;
    parts = read;
    return true;
}

}  // namespace

// The C library takes an unknown zone for UTC without a word.
void require_zone(const std::string& name) {
    if (name.empty() || name == "UTC") return;
    const auto file = variable("TZDIR").value_or("/usr/share/zoneinfo") + "/" + name;
    if (contains(name, "..") || is_folder(file) || !read_file_if_any(file).value_or("").starts_with("TZif"))
        throw Error{"'{}' is not a known zone; use a name such as Europe/Lisbon", name};
}

Clock::Clock(const std::string& zone) : now_{std::time(nullptr)} {
    if (!zone.empty() && variable("TZ") != zone) {
        setenv("TZ", zone.c_str(), 1);
        tzset();
    }
    if (const auto given = variable("REME_NOW")) {
        const auto instant = parse(*given);
        if (!instant) throw Error{"REME_NOW: '{}' is not a time such as 2026-03-02T09:15:00Z", *given};
        now_ = *instant;
    }
}

Date Clock::day_of(Instant instant) const {
    const std::tm parts = local_time(instant);
    return Date::of(parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday).value_or(Date{});
}

int Clock::offset_minutes(Instant instant) const { return static_cast<int>(local_time(instant).tm_gmtoff / 60); }

std::string Clock::text(Instant instant) const {
    const std::tm parts = local_time(instant);
    const int offset = offset_minutes(instant);
    return fmt::format("{}T{:02}:{:02}:{:02}{}{:02}:{:02}", day_of(instant).text(), parts.tm_hour, parts.tm_min,
                       parts.tm_sec, offset < 0 ? '-' : '+', std::abs(offset) / 60, std::abs(offset) % 60);
}

std::optional<Instant> Clock::parse(std::string_view text) const {
    if (const auto number = parse_number(text)) {
        const double seconds = *number > 1e11 ? *number / 1000 : *number;
        if (seconds < 1e8 || seconds > 1e11) return std::nullopt;
        return Instant{static_cast<std::int64_t>(seconds)};
    }
    const std::string iso{trim(text)};
    std::tm parts{.tm_isdst = -1};
    const char* rest = iso.c_str();
    if (!Date::parse(iso.substr(0, 10)) || !consume(rest, "%Y-%m-%d", parts)) return std::nullopt;
    if (*rest != '\0' && !consume(rest, "T%H:%M", parts) && !consume(rest, " %H:%M", parts)) return std::nullopt;
    if (consume(rest, ":%S", parts) && (*rest == '.' || *rest == ','))
        for (++rest; is_digit(*rest);) ++rest;
    if (*rest == '\0') return Instant{std::mktime(&parts)};
    if (!consume(rest, " %z", parts) || *rest != '\0') return std::nullopt;
    const long offset = parts.tm_gmtoff;
    return Instant{timegm(&parts) - offset};
}

}  // namespace reme
