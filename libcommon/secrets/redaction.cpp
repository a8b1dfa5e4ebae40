#include "secrets/redaction.hpp"

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

// An unclosed span runs to the end, since too much is better than too little. A tag in mid-sentence is only mentioned,
// and so is a key's first line that is a string by itself.
constexpr std::string_view spans =
    R"((?is)(?:(?m:^)[ \t]*<private *>|<private *>(?:[^\s`]|[ \t\r]*\n)).*\z|)"
    R"(-{4,5} ?BEGIN [A-Z2 ]*PRIVATE KEY(?: BLOCK)?(?:-----| ----))"
    R"((?:.*?END [A-Z2 ]*PRIVATE KEY(?: BLOCK)?(?:-----| ----)|(?:[^"'`]|["'`]\s*[+"']).*\z)|)"
    R"(PuTTY-User-Key-File-\d: .*?(?:Private-MAC: *\w+|\z))";

// The escape before a key, as in JSON or a URL, is no part of a word.
constexpr std::string_view known_keys =
    R"((?:\b|\\[nrt]|%[0-9A-F]{2}))"
    R"((sk-(?:ant|proj|or|svcacct|admin)-[\w-]{16,}|sk-(?:\w{2,8}-[A-Za-z0-9]{24,}|[A-Za-z0-9]{16,})[\w-]*|)"
    R"([sr]k_(?:live|test)_\w{16,}|whsec_\w{20,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|)"
    R"(gl(?:pat|rt|dt|ptt|cbt|oas)-[\w-]{20,}(?:\.[\w-]+)*|xox[a-eprs]-[\w-]{10,}|xapp-\d-[\w-]{10,}|)"
    R"((?:AKIA|ASIA)[A-Z0-9]{16}\b|LTAI[A-Za-z0-9]{12,}|AIza[\w-]{30,}|ya29\.[\w-]{20,}|1//0[\w-]{40,}|)"
    R"(GOCSPX-[\w-]{20,}|\w{3}\dQ~[\w~.-]{31,34}|SK[0-9a-f]{32}\b|(?:hf|npm)_[A-Za-z0-9]{30,}|dckr_pat_[\w-]{20,}|)"
    R"(pypi-AgE[\w-]{30,}|(?:xai-|gsk_|pplx-|r8_|dop_v1_|shpat_|hvs\.)[A-Za-z0-9]{24,}|SG\.[\w-]{16,}\.[\w-]{16,}|)"
    R"(AGE-SECRET-KEY-1[A-Z0-9]{40,}|\d{8,10}:AA[\w-]{30,}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*))";

// Applied in this order. In each, the one group that takes part is the secret.
constexpr std::string_view placed_secrets[] = {
    // After the AWS or Twilio id that it belongs to.
    R"(\b(?:AKIA|ASIA)[A-Z0-9]{16}[\s,:"']+([A-Za-z0-9+/]{40,})|\bAC[0-9a-f]{32}[ ,:"']+([0-9a-f]{32})\b)",
    known_keys,
    // Addresses.
    R"(\bhttps?://([A-Za-z0-9]{20,})(?::|:x-oauth-basic)?@)",
    R"(\b[a-zA-Z][\w+.-]*://[^\s:/"]*:(?:([^\s/?"]+)|(\d*[A-Za-z+][\w+/=?]*[\w+=]))@(?:sha256:)?)",
    R"((?i)[?&](?:[\w-]*signature|sig|key|auth|code)=([\w%+=-]{20,}))",
    R"((?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/([\w/-]{20,}))",
    // Files of settings.
    R"((?i)<(?:password|passwd|secret|token|api[_-]?key)>([^<\s]+)</)",
    R"((?i)\| *(?:password|passphrase|api key|secret) *\| *`?([^\s|`]*\d[^\s|`]*)`? *\|)",
    R"((?i);[ \t]*pwd=([^;\s]+))",
    R"(\b(?:machine +\S+\.\w+|(?:machine +\S+|(?m:^)default)\s+login +\S+)\s+password +(\S+))",
    R"((?:"auth\\?"|\b_auth|\.dockerconfigjson|client-key-data)[ "]*[:=][ \\"]*([A-Za-z0-9+/]{12,}=*))",
    // Variables of the environment. A line that ends in a comma is an argument in code.
    R"((?m)^[ \t]*(?:export )?[A-Z0-9_]*PASSPHRASE=(\w+(?: \w+)+)\r?$)",
    R"((?m)(?:^|[ \t])[A-Z0-9_]*(?:PASSWORD|PASSWD|SECRET|SECRET_KEY)=([^\s"'`$\[<\\](?:\S*[^\s,])?)(?:[ \t\r]|$))",
    R"(\b[A-Z][A-Z0-9_]*_KEY(?:=["']?((?:base64:)?[\w+/=-]{20,})| *[=:] *["']?([A-Za-z0-9+/]{24,}=*)))",
    // Headers and commands.
    R"((?i)\bauthorization["']?\s*[:=]\s*["']?(?:bearer|basic|token) +([\w.~+/=-]{8,}))",
    R"(\bBearer +([\w.~+/=-]{20,}))",
    R"(\bcurl\b[^\n]*? (?:-u|--user) +["']?[^\s:]+:([^\s"']+))",
    R"(\bmysql(?:dump)?\b(?: +-\S+(?: +[^\s-]\S*)?)*? -p(\S{4,}))",
    R"((?i)\bsshpass -p *["']?([^\s"'-][^\s"']+))",
    R"((?i)secret[_ ]access[_ ]key +([a-z0-9+/]{40,}))",
    R"re(--pass(?:word|phrase) +(?:"([^\s"][^"\n]*)"|'([^\s'][^'\n]*)'|([^\s"'-]*[\dA-Z!@#$%^&*][^\s"']*)))re",
    // The passphrase is "several words".
    (R"((?i)\bpass(?:word|phrase)(?: (?:for|to|of|on)(?: [\w.-]+){1,4})? (?:is now|is|was|changed to|to):? +)"
     R"re((?:"([^\s"][^"\n]*)"|'([^\s'][^'\n]*)'|`([^\s`][^`\n]*)`|“([^”\n]+)”))re"),
};

constexpr std::string_view secret_name =
    R"((?:pass(?:word|wd|phrase|code)|pwd|[_-]pass|secret(?:[_ -]?key(?:_base)?)?|token|)"
    R"((?:api|access|private|account|auth|license|encryption|signing|subscription|preshared)[_ -]?key))";

std::string with_group_redacted(const Pattern::Groups& found, std::string_view secret) {
    return std::string{found[0].substr(0, begin_in(found[0], secret))}
        .append(redacted_mark)
        .append(found[0].substr(end_in(found[0], secret)));
}

std::string_view first_group_from(const Pattern::Groups& found, std::size_t first) {
    for (std::size_t i = first; i < found.size(); ++i)
        if (!found[i].empty()) return found[i];
    return {};
}

// $TOKEN, <your key>, {password}, %s, None, getenv("KEY").
bool is_placeholder(std::string_view value) {
    static const Pattern placeholder{
        R"(\$(?:[{(].*|\d|(?:[A-Z_][A-Z\d_]*|[A-Za-z_]+)(?:\W.*)?)|\\?<.*|\{.*\}.*|\[.*\]|%\w+%|%[a-z]|\*+|\.{3}|)"
        R"([A-Za-z_.]+[(\[](?:["'].*)?[)\]]|(?i:x{3,}|null|none|nil|true|false|undefined|str|string))"};
    return placeholder.matches(value);
}

// Also what is code unless it is in quotes: os.environ[, config.password, lexer->next(, DEFAULT_KEY, *cursor++.
bool only_refers(std::string_view value) {
    static const Pattern code{
        R"(\\?[{\[].*|(?:[\w.]|::|->)+(?:[\[<]|\((?:\D|$)).*|(?:[A-Za-z_]+|[a-z]+\d)(?:(?:\??\.#?|::|->)[A-Za-z_]+)+|)"
        R"(process\.env\.\w+!?|[A-Z]+(?:_[A-Z]+)+|[*!][a-z_]+(?:\+\+)?)"};
    return is_placeholder(value) || code.matches(value);
}

bool looks_random(std::string_view value) {
    const bool letters = std::any_of(value.begin(), value.end(), is_alpha);
    return value.size() >= 6 && letters && value.find_first_of("0123456789!@#$%^&*+") != std::string_view::npos;
}

// NAME=value, "name": "value" and name: value.
std::string redact_assignments(std::string_view text) {
    // A quote before a space, a comma or a bracket ends a string, as in print("token: " + token + "!").
    static const Pattern assignment{
        std::string{R"((?i)(\b[\w.-]*?)"}
            .append(secret_name)
            .append(R"re()(?:\\?["']\]?|\*\*)?([ \t]*(?:: *&?str(?:ing)? *=|:=|=>|[:=])(?:\*\*)?[ \t]*))re")
            .append(R"re((?:"((?:[^\s"\\,)]|[,)]\w|\\.)(?:[^"\n\\]|\\.)*)"|\\"([^"\n]*[^"\n\\])\\"|)re")
            .append(R"re('((?:[^\s',)]|[,)]\w)[^'\n]*)'|`([^`\n]+)`|“([^”\n]+)”|([^\s"'`,;&)=:][^\s"'`,;&)]*)))re")};
    return assignment.replace(text, [](const Pattern::Groups& found) {
        const auto value = first_group_from(found, 3);
        const bool quoted = found.back().empty();
        const auto name = ascii_lower(found[1]);
        // A shell's directories, and ACCESS_TOKEN = "access_token".
        if (name == "pwd" || name == "oldpwd" || name == ascii_lower(value)) return std::string{found[0]};
        if (quoted ? is_placeholder(value) : only_refers(value)) return std::string{found[0]};
        const bool dotenv = std::none_of(found[1].begin(), found[1].end(), is_lower);
        const bool password = contains(name, "passw") || contains(name, "passp") || contains(name, "passc");
        // MAX_TOKEN=4096, RENDER_PASS=2, FLAG_SECRET=true
        if (!password && value.size() < 8 && !looks_random(value) && !name.ends_with("db_pass"))
            return std::string{found[0]};
        // password=password passes an argument on; password=swordfish does not.
        const bool plain_password =
            password && found[2] == "=" && !contains(ascii_lower(value), "pass") && !contains(value, "_");
        const bool secret = dotenv || plain_password || looks_random(value) ||
                            (quoted && (password || value.size() >= 12)) ||
                            (password && value.size() >= 4 && std::all_of(value.begin(), value.end(), is_digit));
        return secret ? with_group_redacted(found, value) : std::string{found[0]};
    });
}

// "The password for staging is hunter2."
std::string redact_sentences(std::string_view text) {
    static const Pattern told{
        std::string{R"((?i)(\b)"}
            .append(secret_name)
            .append(R"(|密码|密钥|口令)(?:(?: (?:for|to|of|on)(?: [\w.-]+){1,4})? (?:is now|is|was|changed to|to):? +|)"
                    R"((?:是|为|改成了?|改为|换成了?|设为|=| )?[：:]? *))"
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
                            (password && value.size() >= 4 && (given || !found[2].empty() || is_digit(value[0])));
        return secret && !only_refers(value) ? with_group_redacted(found, value) : std::string{found[0]};
    });
}

// The spans between private tags, which may nest. A tag that no closing one follows is left for `spans`.
std::string redact_private(std::string_view text) {
    static const Pattern tag{R"((?i)<(/?)\s*private\s*>)"};
    std::string kept;
    std::size_t done = 0;
    std::size_t depth = 0;
    std::size_t opened = 0;
    bool is_mentioned = false;  // the outermost tag, as in "the <private> tag"
    for (auto found = tag.find(text); !found.empty(); found = tag.find(text.substr(end_in(text, found[0])))) {
        if (found[1].empty()) {
            if (depth++ > 0) continue;
            opened = begin_in(text, found[0]);
            is_mentioned = text.substr(end_in(text, found[0])).starts_with(' ');
        } else if (depth > 0) {
            --depth;
            if (done <= opened) kept.append(text.substr(done, opened - done)).append(redacted_mark);
            done = end_in(text, found[0]);
        }
    }
    const bool runs_to_end = depth > 0 && done > opened && !is_mentioned;
    return runs_to_end ? kept : kept.append(text.substr(done));
}

std::string redact_placed(std::string text) {
    static const auto patterns = std::vector<Pattern>(std::begin(placed_secrets), std::end(placed_secrets));
    static const Pattern no_secret{R"(^\w*(?:PUBLIC|PUBLISHABLE|CACHE|IDEMPOTENCY)_KEY\b|@sha256:$)"};
    for (const auto& pattern : patterns)
        text = pattern.replace(text, [](const Pattern::Groups& found) {
            const auto secret = first_group_from(found, 1);
            if (is_placeholder(secret) || no_secret.occurs_in(found[0])) return std::string{found[0]};
            return with_group_redacted(found, secret);
        });
    return text;
}

}  // namespace

Value redact_texts(Value value) {
    if (value.is_string()) return redact(value.text());
    for (auto& item : value.items()) item = redact_texts(std::move(item));
    return value;
}

std::string redact(std::string_view text) {
    static const Pattern span_pattern{spans};
    return redact_sentences(
        redact_assignments(redact_placed(span_pattern.replace(redact_private(text), redacted_mark))));
}

}  // namespace reme
