#include "secrets/checks.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "secrets/shapes.hpp"

namespace reme {
namespace {

using Parts = std::vector<std::string_view>;

Parts whole_if(bool passes, std::string_view value) { return passes ? Parts{value} : Parts{}; }

// The share of places where a digit meets a letter, or a capital follows a small letter. It is about 0.45 in random
// text, and under 0.25 in names such as getUserProfile2.
double unevenness(std::string_view value) {
    std::size_t changes = 0;
    for (std::size_t i = 1; i < value.size(); ++i)
        if (const char a = value[i - 1], b = value[i];
            is_alnum(a) && is_alnum(b) && (is_digit(a) != is_digit(b) || (is_lower(a) && is_upper(b))))
            ++changes;
    return static_cast<double>(changes) /
           static_cast<double>(std::max<std::ptrdiff_t>(std::ranges::count_if(value, is_alnum), 1));
}

bool is_key(std::string_view value) {
    static const Pattern long_run{"[A-Za-z0-9]{12}"};
    static const Pattern file{
        R"(\.(?:md|jsonl?|txt|log|png|jpe?g|[jt]sx?|css|html)$|^\w+/\w+/[a-z_-]+/|^[a-z_-]{3,}/)"};
    return long_run.occurs_in(value) && !file.occurs_in(value) &&
           unevenness(value) >= (std::ranges::any_of(value, is_digit) ? 0.22 : 0.25) && value.size() >= 20;
}

bool is_password(std::string_view value) {
    return !only_refers(value) && ((looks_random(value) && !is_term(value)) || is_key(value));
}

Parts near_password(std::string_view found) {
    static const Pattern name{
        R"(.*[/\\=|].*|[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]+|[\w-]*(?:\.[\w-]+)+|[#@$&~-][\w.-]+|[\w-]+@[\d^~.]+|)"
        R"([a-z\d]*(?:[_-]+[a-z\d]+)+|[A-Z\d]*(?:[_-]+[A-Z\d]+)+|[^\d!#$%&*+?@^]*[!?*+]*|\w+[&+][A-Za-z]+|)"
        R"([a-z]+(?:[A-Z][a-z]+){2,}\d?|[A-Za-z]+(?:-[A-Za-z]+)*-\d\d?|[A-Za-z][a-z]+\d|(?:0x)?[\da-f]+)"};
    auto value = trim(found, "*");
    while (value.ends_with('.') || value.ends_with('?')) value.remove_suffix(1);
    return whole_if(
        value.size() <= 64 && !name.matches(value) && !is_placeholder(value) && looks_random(value) && !is_term(value),
        value);
}

Parts argument(std::string_view value) {
    static const Pattern word{"(?:" + named_pattern("function_word") +
                              R"(|flags?|options?|switch|argument|\d{1,5}(?::\d+)?|[A-Z_]+)[.,]?)"};
    return whole_if(!only_refers(value) && !word.matches(value) && !describes_password(value), value);
}

Parts word(std::string_view value) {
    static const Pattern other{
        R"(.*(?:://|[(\[<{]).*|[/~.].*|.*[,;?]|[A-Z][a-z]+\.?|[a-z]+(?:[A-Z][a-z]+)+|\w*[a-z]_[a-z]\w*|[\d.]{1,5}|\W+)"};
    return whole_if(!only_refers(value) && !other.matches(value) && !describes_password(trim(value, ".!")) &&
                        (is_password(value) || std::ranges::all_of(value, is_digit) ||
                         (std::ranges::all_of(value, is_alpha) && value.size() >= 6)),
                    value);
}

// The longest run of words with none such as "the" or "is".
Parts bare_words(std::string_view text) {
    static const Pattern letters{"[a-z]+"};
    static const Pattern function_word{named_pattern("function_word")};
    Parts longest;
    Parts run;
    for (const auto& found : letters.find_all(text)) {
        function_word.matches(found[0]) ? run.clear() : run.push_back(found[0]);
        if (run.size() > longest.size() && (longest.empty() || run[0].data() != longest[0].data()))
            longest = run;
        else if (run.size() > longest.size())
            longest.push_back(run.back());
    }
    return longest;
}

Parts phrase(std::string_view found) {
    const Parts words = bare_words(found);
    return whole_if(words.size() >= 4 && words[0].data() == found.data() &&
                        end_in(found, words.back()) == found.size() &&
                        std::ranges::count_if(words, describes_password) < 2,
                    found);
}

Parts seed(std::string_view found) {
    const Parts words = bare_words(found);
    if (words.size() < 12) return {};
    // Commas part a seed into equal groups, unlike a list of things.
    const auto groups = split(found, ',');
    for (std::size_t i = 2; i + 1 < groups.size(); ++i)
        if (split(one_line(groups[i]), ' ').size() != split(one_line(groups[1]), ' ').size()) return {};
    return {found.substr(begin_in(found, words[0]), end_in(found, words.back()) - begin_in(found, words[0]))};
}

// The numbers that payment services publish for tests repeat a few digits.
Parts card(std::string_view found) {
    std::string digits{found};
    std::erase_if(digits, [](char c) { return !is_digit(c); });
    int sum = 0;
    for (std::size_t i = 0; i < digits.size(); ++i) {
        const int digit = (digits[digits.size() - 1 - i] - '0') * (i % 2 == 1 ? 2 : 1);
        sum += digit / 10 + digit % 10;
    }
    std::ranges::sort(digits);
    return whole_if(sum % 10 == 0 && std::unique(digits.begin(), digits.end()) - digits.begin() > 3, found);
}

Parts cookies(std::string_view found) {
    static const Pattern cookie{R"((?i)(expires|domain|path|_ga\w*)=[^;]*|=([^\s;]{8,}))"};
    Parts values;
    for (const auto& one : cookie.find_all(found))
        if (!is_placeholder(one[2]) && (looks_random(one[2]) || is_key(one[2]))) values.push_back(one[2]);
    return values;
}

Parts fields(std::string_view found) {
    static const Pattern field{R"((?m)^[ \t]+([\w.-]+): +["']?([^\s"'|>#][^\r\n"']*))"};
    static const Pattern open{R"((?i).*(?:user|name|host|port|type))"};
    Parts values;
    for (const auto& one : field.find_all(found))
        if (!open.matches(one[1]) && !is_placeholder(trim(one[2]))) values.push_back(trim(one[2]));
    return values;
}

}  // namespace

bool is_placeholder(std::string_view value) {
    static const Pattern placeholder{
        R"(\$(?:[{(].*|\d|(?:[A-Z_][A-Z\d_]*|[A-Za-z_]+)(?:\W.*)?)|\\?<.*|\{.*\}.*|\[.*\]|%\w+%|%[a-z]|\*+|\.{3}|)"
        R"([A-Za-z_.]+[(\[](?:["'].*)?[)\]]|(?i:(?:your|my|insert|replace)[_-](?:[a-z]+[_-])*(?:key|token|secret|password|here|me)|x{3,}|null|none|nil|true|false|undefined|str|string))"};
    return placeholder.matches(value);
}

bool only_refers(std::string_view value) {
    static const Pattern code{
        R"(\\?[{\[].*|(?:[\w.]|::|->)+(?:[\[<]|\((?:\D|$)).*|(?:[A-Za-z_]+|[a-z]+\d)(?:(?:\??\.#?|::|->)[A-Za-z_]+)+|)"
        R"(process\.env\.\w+!?|[A-Z]+(?:_[A-Z]+)+|[*!][a-z_]+(?:\+\+)?)"};
    return is_placeholder(value) || code.matches(value);
}

bool looks_random(std::string_view value) {
    const bool has_letters = std::ranges::any_of(value, [](char c) { return is_alpha(c) || !is_ascii(c); });
    return value.size() >= 6 && has_letters && value.find_first_of("0123456789!@#$%^&*+") != std::string_view::npos;
}

bool is_term(std::string_view value) {
    static const Pattern term{named_pattern("term")};
    return term.matches(value) && (value.size() < 12 || unevenness(value) < 0.4);
}

bool describes_password(std::string_view value) {
    static const Pattern description{named_pattern("description") + "|[A-Za-z]+(?:-[A-Za-z]+){1,2}"};
    return description.matches(value);
}

Check check_named(std::string_view name) {
    static const std::map<std::string_view, Check> checks{
        {"all", [](std::string_view found) { return Parts{found}; }},
        {"given", [](std::string_view found) { return whole_if(!is_placeholder(found), found); }},
        {"value", [](std::string_view found) { return whole_if(!only_refers(found), found); }},
        {"argument", argument},
        {"password", [](std::string_view found) { return whole_if(is_password(found), found); }},
        {"near_password", near_password},
        {"word", word},
        {"phrase", phrase},
        {"seed", seed},
        {"key", [](std::string_view found) { return whole_if(is_key(found), found); }},
        {"card", card},
        {"cookies", cookies},
        {"fields", fields}};
    if (!checks.contains(name)) throw Error{"shapes.txt names an unknown check, '{}'", name};
    return checks.at(name);
}

}  // namespace reme
