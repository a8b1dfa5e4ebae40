#include "secrets/labelled.hpp"

#include <algorithm>

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "secrets/checks.hpp"
#include "secrets/shapes.hpp"

namespace reme {
namespace {

using Parts = std::vector<std::string_view>;

// In both patterns the value is the third group, or the first after it that takes part.
std::string_view value_in(const Pattern::Groups& found) {
    return *std::find_if(found.begin() + 3, found.end(), [](std::string_view group) { return !group.empty(); });
}

Parts values_where(const Pattern& pattern, std::string_view text, bool (*is_secret)(const Pattern::Groups&)) {
    Parts values;
    for (const auto& found : pattern.find_all(text))
        if (is_secret(found)) values.push_back(value_in(found));
    return values;
}

}  // namespace

Parts in_assignments(std::string_view text) {
    // A quote before a space, a comma or a bracket ends a string, as in print("token: " + token + "!").
    static const Pattern assignment{
        std::string{R"((?i)(\b[\w.-]*?)"}
            .append(named_pattern("secret_name"))
            .append(R"re()(?:\\?["']\]?|\*\*)?([ \t]*(?:: *&?str(?:ing)? *=|:=|=>|[:=])(?:\*\*)?[ \t]*))re")
            .append(R"re((?:"((?:[^\s"\\,)]|[,)]\w|\\.)(?:[^"\n\\]|\\.)*)"|\\"([^"\n]*[^"\n\\])\\"|)re")
            .append(R"re('((?:[^\s',)]|[,)]\w)[^'\n]*)'|`([^`\n]+)`|“([^”\n]+)”|([^\s"'`,;&)=:][^\s"'`,;&)]*)))re")};
    return values_where(assignment, text, [](const Pattern::Groups& found) {
        const auto value = value_in(found);
        const bool quoted = found.back().empty();
        const auto name = ascii_lower(found[1]);
        // A shell's directories, and ACCESS_TOKEN = "access_token".
        if (name == "pwd" || name == "oldpwd" || name == ascii_lower(value)) return false;
        // A label in a file of messages: "forgot_password": "Forgot your password?"
        if (quoted && contains(value, " ") && contains(ascii_lower(value), "password")) return false;
        if (quoted ? is_placeholder(value) : only_refers(value)) return false;
        const bool dotenv = std::none_of(found[1].begin(), found[1].end(), is_lower);
        const bool password = contains(name, "passw") || contains(name, "passp") || contains(name, "passc");
        // MAX_TOKEN=4096, RENDER_PASS=2, FLAG_SECRET=true
        if (!password && value.size() < 8 && !looks_random(value) && !name.ends_with("db_pass")) return false;
        // password=password passes an argument on; password=swordfish does not.
        const bool plain_password =
            password && found[2] == "=" && !contains(ascii_lower(value), "pass") && !contains(value, "_");
        return dotenv || plain_password || (looks_random(value) && (quoted || !is_term(value) || value.size() >= 16)) ||
               (quoted && (password || value.size() >= 12)) ||
               (password && value.size() >= 4 && std::all_of(value.begin(), value.end(), is_digit));
    });
}

Parts in_sentences(std::string_view text) {
    static const Pattern told{
        std::string{R"((?i)(\b)"}
            .append(named_pattern("secret_name"))
            .append(
                R"(|密码|密钥|口令)(?:(?: (?:for|to|of|on)(?: [\w.-]+){1,7})? (?:is now|is just|is still|is|was|changed to|to):? +|)"
                R"((?:是|为|改成了?|改为|换成了?|设为|=| )?[：:]? *))"
                R"((["'`“]?)([!#-&(-_a-~]*[\w!@#$%^&*+=])( \w)?)")};
    return values_where(told, text, [](const Pattern::Groups& found) {
        const auto value = found[3];
        const bool english = is_ascii(found[1][0]);
        const auto between =
            found[0].substr(found[1].size(), begin_in(found[0], value) - found[1].size() - found[2].size());
        if (english && trim(between, " :=").empty()) return false;  // "token abc123", or an assignment
        // "is case-sensitive" describes the password; another last word gives it.
        const bool given = english && found[4].empty() && !describes_password(value) && !between.ends_with(" to ");
        const bool password = contains(ascii_lower(found[1]), "pass") || !english;
        const bool secret = (looks_random(value) && (!is_term(value) || value.size() >= 16)) ||
                            (password && value.size() >= 4 && (given || !found[2].empty() || is_digit(value[0])));
        return secret && !only_refers(value);
    });
}

}  // namespace reme
