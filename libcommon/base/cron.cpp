#include "base/cron.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace reme {
namespace {

constexpr std::int64_t longest_jump_minutes = 180;

struct Field {
    std::string_view title;
    std::int64_t low;
    std::int64_t high;
    std::string_view names;  // three letters each, from `low`
};

std::bitset<60> parse_field(std::string_view text, const Field& field) {
    const auto bad = [&] {
        return Error{"'{}' is not a valid {}: use {} to {}", shorten(text, 30), field.title, field.low, field.high};
    };
    const auto value_of = [&](std::string_view word) {
        const auto place = word.size() == 3 ? field.names.find(word) : std::string_view::npos;
        const auto value = place != std::string_view::npos && place % 3 == 0
                               ? field.low + static_cast<std::int64_t>(place / 3)
                               : parse_integer(word);
        if (!value || *value < field.low || *value > field.high) throw bad();
        return *value;
    };
    std::bitset<60> values;
    for (const auto item : split(text, ',')) {
        const auto parts = split(item, '/');
        const auto ends = split(parts[0], '-');
        const auto step = parts.size() == 2 ? parse_integer(parts[1]).value_or(0) : 1;
        if (parts.size() > 2 || ends.size() > 2 || step < 1 || step > 60) throw bad();
        const bool all = parts[0] == "*";
        const auto first = all ? field.low : value_of(ends.front());
        const auto last = all || (ends.size() == 1 && parts.size() == 2) ? field.high : value_of(ends.back());
        if (last < first) throw bad();
        for (auto value = first; value <= last; value += step) values.set(static_cast<std::size_t>(value));
    }
    return values;
}

std::string spelt_out(const std::string& expression) {
    for (const auto& [word, fields] : {std::pair{"@hourly", "0 * * * *"},
                                       {"@daily", "0 0 * * *"},
                                       {"@midnight", "0 0 * * *"},
                                       {"@weekly", "0 0 * * 0"},
                                       {"@monthly", "0 0 1 * *"},
                                       {"@yearly", "0 0 1 1 *"},
                                       {"@annually", "0 0 1 1 *"}})
        if (expression == word) return fields;
    return expression;
}

}  // namespace

Cron::Cron(std::string_view expression) {
    const auto text = spelt_out(ascii_lower(one_line(expression)));
    const auto fields = split(text, ' ');
    if (fields.size() != 5)
        throw Error{"'{}' should have five fields: minute, hour, day, month, weekday", shorten(expression, 60)};
    minutes_ = parse_field(fields[0], {"minute", 0, 59});
    hours_ = parse_field(fields[1], {"hour", 0, 23});
    days_ = parse_field(fields[2], {"day", 1, 31});
    months_ = parse_field(fields[3], {"month", 1, 12, "janfebmaraprmayjunjulaugsepoctnovdec"});
    weekdays_ = parse_field(fields[4], {"weekday", 0, 7, "sunmontuewedthufrisat"});
    if (weekdays_[7]) weekdays_.set(0);
    any_hour_ = hours_.count() == 24;
    either_day_ = !fields[2].starts_with('*') && !fields[4].starts_with('*');
}

bool Cron::matches(std::int64_t local_minute) const {
    const auto parts = Date{static_cast<std::int32_t>(local_minute / 1440)}.parts();
    const auto in = [](const std::bitset<60>& values, std::int64_t value) {
        return values[static_cast<std::size_t>(value)];
    };
    const bool by_day = in(days_, parts.day);
    const bool by_weekday = in(weekdays_, (parts.weekday + 1) % 7);
    return in(minutes_, local_minute % 60) && in(hours_, local_minute / 60 % 24) && in(months_, parts.month) &&
           (either_day_ ? by_day || by_weekday : by_day && by_weekday);
}

bool Cron::is_due(Instant instant, const Clock& clock) const {
    const std::int64_t minute = instant.seconds / 60;
    const auto local = [&](std::int64_t at) { return at + clock.offset_minutes({at * 60}); };
    if (any_hour_ || local(minute) - local(minute - longest_jump_minutes) == longest_jump_minutes)
        return matches(local(minute));
    std::int64_t reached = 0;
    for (auto at = minute - longest_jump_minutes; at < minute; ++at) reached = std::max(reached, local(at));
    for (auto at = reached + 1; at <= local(minute); ++at)
        if (matches(at)) return true;
    return false;
}

}  // namespace reme
