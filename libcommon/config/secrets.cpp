#include "config/secrets.hpp"

#include <fmt/core.h>

#include "base/pattern.hpp"

namespace reme {
namespace {

std::string redacted_text(const std::string& text) {
    static const Pattern password{R"((://[^\s/:@]*:)[^\s/?#]*@)"};
    static const Pattern parameter{R"(([?&])([\w-]+)=[^&#\s]*)"};
    if (!contains(text, "://")) return text;
    return parameter.replace(password.replace(text, "\\1***@"), [](const Pattern::Groups& found) {
        return names_secret(found[2]) || found[2] == "key" ? fmt::format("{}{}=***", found[1], found[2])
                                                           : std::string{found[0]};
    });
}

}  // namespace

bool names_secret(std::string_view key) {
    static const Pattern secret{
        ".*(?:(?:access|api|private|secret)_?key|password|secret|token)|(?:proxy_)?authorization|(?:set_)?cookie|credential"};
    return secret.matches(replace_all(replace_all(ascii_lower(key), "-", "_"), " ", "_"));
}

Value redacted(const Value& settings) {
    if (settings.is_string()) return redacted_text(settings.text());
    Value copy = settings;
    for (std::size_t i = 0; i < copy.items().size(); ++i) {
        Value& item = copy.items()[i];
        const bool is_secret =
            copy.is_map() && names_secret(copy.keys()[i]) && !(item.is_map() && copy.keys()[i] == "credential");
        item = is_secret ? Value{"***"} : redacted(item);
    }
    return copy;
}

}  // namespace reme
