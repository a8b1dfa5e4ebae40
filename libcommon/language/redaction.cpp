#include "language/redaction.hpp"

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "language/word_set.hpp"

namespace reme {
namespace {

// An unclosed span runs to the end, since too much is better than too little; a tag in mid-sentence is only mentioned.
constexpr std::string_view spans =
    R"((?is)<private>.*?</private>|(?:(?m:^)<private>|<private>[^\s`]).*\z|)"
    R"(-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----.*?(?:-----END [A-Z ]*PRIVATE KEY(?: BLOCK)?-----|\z))";

constexpr std::string_view known_keys =
    R"(\b(?:sk-(?:ant|proj|or|svcacct|admin)-[\w-]{16,}|sk-[A-Za-z0-9]{16,}[\w-]*|[sr]k_(?:live|test)_\w{16,}|whsec_\w{20,}|)"
    R"(gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}|xox[abeprs]-[\w-]{10,}|xapp-\d-[\w-]{10,}|(?:AKIA|ASIA)[A-Z0-9]{16}\b|)"
    R"(LTAI[A-Za-z0-9]{12,}|AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}|hf_[A-Za-z0-9]{30,}|npm_[A-Za-z0-9]{30,}|)"
    R"(pypi-AgE[\w-]{30,}|(?:xai-|gsk_|pplx-|r8_|dop_v1_|shpat_|hvs\.)[A-Za-z0-9]{24,}|SG\.[\w-]{16,}\.[\w-]{16,}|)"
    R"(AGE-SECRET-KEY-1[A-Z0-9]{40,}|\d{8,10}:AA[\w-]{30,}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*))";

// In each of these the first group is the secret.
constexpr std::string_view placed_secrets[] = {
    R"(\b[a-zA-Z][\w+.-]*://[^\s:/@]*:([^\s/?]+)@)",
    R"((?i)<(?:password|passwd|secret|token|api[_-]?key)>([^<\s]+)</)",
    R"((?i)\| *(?:password|passphrase|api key|secret) *\| *`?([^\s|`]*\d[^\s|`]*)`? *\|)",
    R"((?i);\s*pwd=([^;\s]+))",
    R"((?m)^(?:export )?[A-Z][A-Z0-9_]*_KEY=["']?([\w+/=-]{20,}))",
    R"((?m)^(?:export )?[A-Z0-9_]*(?:PASSWORD|PASSWD|SECRET)=([^\s"'$\[<\\]\S*))",
    R"((?i)\bauthorization["']?\s*[:=]\s*["']?(?:bearer|basic|token) +([\w.~+/=-]{8,}))",
    R"(\bBearer +([\w.~+/=-]{20,}))",
    R"((?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{20,}))",
    R"(\bcurl\b[^\n]*? (?:-u|--user) +["']?[^\s:]+:([^\s"']+))",
    R"(\bmysql(?:dump)?\b(?: +-\S+(?: +[^\s-]\S*)?)*? -p(\S{4,}))",
    R"((?i)\bsshpass -p *["']?([^\s"'-][^\s"']+))",
    R"(--password +["']?([^\s"'-]*[\dA-Z!@#$%^&*][^\s"']*))",
};

constexpr std::string_view secret_name =
    R"((?:pass(?:word|wd|phrase|code)|pwd|[_-]pass|secret(?:[_ -]?key(?:_base)?)?|token|(?:api|access|private|account|auth|license|encryption|signing)[_ -]?key))";

std::string with_group_redacted(const Pattern::Groups& found, std::string_view secret) {
    return std::string{found[0].substr(0, begin_in(found[0], secret))}
        .append(redacted_mark)
        .append(found[0].substr(end_in(found[0], secret)));
}

// $TOKEN, <your key>, os.environ["KEY"], config.password, None.
bool only_refers(std::string_view value) {
    static const Pattern reference{
        R"((?i)\$[{(A-Z_].*|\\?[<{\[].*|%\w+%|%s|\*+|x{3,}|\.{3}|null|none|nil|true|false|undefined|str|string|[\w.]+(?:[\[<]|\((?:[^\d]|$)).*|[a-z_]+(?:\.[a-z_]+)+)"};
    return reference.matches(value);
}

bool looks_random(std::string_view value) {
    const bool letters = std::any_of(value.begin(), value.end(), is_alpha);
    return value.size() >= 6 && letters && value.find_first_of("0123456789!@#$%^&*+") != std::string_view::npos;
}

// NAME=value, "name": "value" and name: value.
std::string redact_assignments(std::string_view text) {
    static const Pattern assignment{
        std::string{R"((?i)(\b[\w.-]*?)"}
            .append(secret_name)
            .append(
                R"re()(?:\\?["']|\*\*)?([ \t]*(?::=|=>|[:=])(?:\*\*)?[ \t]*)(?:\\?"([^"\n]*[^"\n\\])\\?"|'([^'\n]+)'|`([^`\n]+)`|([^\s"'`,;&)=][^\s"'`,;&)]*)))re")};
    return assignment.replace(text, [](const Pattern::Groups& found) {
        const auto quoted = !found[3].empty() ? found[3] : !found[4].empty() ? found[4] : found[5];
        const auto value = quoted.empty() ? found[6] : quoted;
        const auto name = ascii_lower(found[1]);
        const bool dotenv = std::none_of(found[1].begin(), found[1].end(), is_lower);
        const bool password = contains(name, "passw") || contains(name, "passp") || contains(name, "passc");
        // MAX_TOKEN=4096, RENDER_PASS=2, FLAG_SECRET=true
        if (!password && value.size() < 8 && !looks_random(value) && !name.ends_with("db_pass"))
            return std::string{found[0]};
        // password=password passes an argument on; password=swordfish does not.
        const bool plain_password =
            password && found[2] == "=" && !contains(ascii_lower(value), "pass") && !contains(value, "_");
        const bool secret = dotenv || plain_password || looks_random(value) ||
                            (!quoted.empty() && (password || value.size() >= 12)) ||
                            (password && value.size() >= 4 && std::all_of(value.begin(), value.end(), is_digit));
        return secret && !only_refers(value) && name != "pwd" ? with_group_redacted(found, value)
                                                              : std::string{found[0]};
    });
}

// "The password for staging is hunter2."
std::string redact_sentences(std::string_view text) {
    static const Pattern told{
        std::string{R"((?i)(\b)"}
            .append(secret_name)
            .append(
                R"(|密码|密钥|口令)(?:(?: (?:for|to|of|on)(?: [\w.-]+){1,4})? (?:is now|is|was|changed to|to):? +|(?:是|为|改成了?|改为|换成了?|设为|=| )?[：:]? *))"
                R"((["'`“]?)([!#-&(-_a-~]*[\w!@#$%^&*+=])( \w)?)")};
    return told.replace(text, [](const Pattern::Groups& found) {
        const auto value = found[3];
        const bool english = is_ascii(found[1][0]);
        const auto between =
            found[0].substr(found[1].size(), begin_in(found[0], value) - found[1].size() - found[2].size());
        if (english && trim(between, " :=").empty()) return std::string{found[0]};  // "token abc123", or an assignment
        // "is case-sensitive" describes the password; another last word gives it.
        const auto parts = split(value, '-');
        static const WordSet states{
            "wrong incorrect invalid missing empty correct set weak strong long short optional mandatory fine ok "
            "right reset unknown secret here there gone blank valid safe secure different same plain old new"};
        const bool describes = parts.size() > 1 || states.contains(ascii_lower(value)) || value.ends_with("ed") ||
                               value.ends_with("ble") || value.ends_with("ing");
        const bool given = english && found[4].empty() && !describes && !between.ends_with(" to ");
        const bool password = contains(ascii_lower(found[1]), "pass") || !english;
        static const WordSet formats{"base64 base32 sha256 sha512 argon2 argon2id pbkdf2 aes256 oauth2 rs256 hs256"};
        const bool secret = (looks_random(value) && !formats.contains(ascii_lower(value))) ||
                            (password && value.size() >= 4 &&
                             (given || !found[2].empty() || (is_digit(value[0]) && value.size() >= 4)));
        return secret && !only_refers(value) ? with_group_redacted(found, value) : std::string{found[0]};
    });
}

}  // namespace

std::string redact(std::string_view text) {
    static const Pattern span_pattern{spans};
    static const Pattern key_pattern{known_keys};
    static const auto placed_patterns = std::vector<Pattern>(std::begin(placed_secrets), std::end(placed_secrets));

    auto result = key_pattern.replace(span_pattern.replace(text, redacted_mark), redacted_mark);
    for (const auto& pattern : placed_patterns)
        result = pattern.replace(result, [](const Pattern::Groups& found) {
            const bool variable = found[1].starts_with("${") || found[1].starts_with('<');
            return variable ? std::string{found[0]} : with_group_redacted(found, found[1]);
        });
    return redact_sentences(redact_assignments(result));
}

}  // namespace reme
