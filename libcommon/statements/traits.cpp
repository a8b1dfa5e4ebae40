#include "statements/traits.hpp"

#include "base/pattern.hpp"
#include "grammar/cues.hpp"
#include "text/deadline.hpp"

namespace reme {

StatementKind kind_by_wording(std::string_view text, std::optional<Bucket> bucket) {
    static const Pattern orders{
        R"((?i)\b(?:always|never|from now on|by default|^(?:do not|don't)|(?:wants?|keep) (?:my |all |the )?(?:answers|replies|responses|code|commits?|comments|tests))\b|总是|一律|始终|不要|别用|以后)"};
    static const Pattern chooses{
        R"((?i)\b(?:prefer\w*|(?:like|hate|dislike)s?|rather|instead of|avoids?|(?:do|does)(?: not|n't) (?:want|use))\b|偏好|喜欢|习惯)"};
    if (bucket == Bucket::procedure) return StatementKind::step;
    if (bucket == Bucket::personal && orders.occurs_in(text)) return StatementKind::rule;
    if (bucket == Bucket::personal && chooses.occurs_in(text)) return StatementKind::preference;
    return has_cue(text, Cue::decision) ? StatementKind::decision : StatementKind::fact;
}

std::optional<Date> last_day_of(std::string_view text, StatementKind kind, std::optional<Date> day) {
    return day && kind <= StatementKind::preference ? last_day_in(text, *day) : std::nullopt;
}

}  // namespace reme
