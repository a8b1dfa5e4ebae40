#include "secrets/seen.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/pattern.hpp"
#include "secrets/checks.hpp"
#include "secrets/redaction.hpp"
#include "secrets/shapes.hpp"

namespace reme {
namespace {

constexpr std::size_t shortest_bytes = 4;
constexpr std::size_t longest_bytes = 512;

// Of a private span or a key block, also each word that looks random.
Strings values_in(std::string_view secret) {
    static const Pattern tag{R"((?i)</?\s*private\s*>)"};
    static const Pattern word{R"([^\s"'`,;]*[^\s"'`,;.:?])"};
    static const Pattern usual{named_pattern("usual_value")};
    Strings values{std::string{trim(tag.replace(secret, ""))}};
    for (const auto whole = values[0]; const auto& found : word.find_all(whole))
        if (looks_random(found[0]) && !is_term(found[0])) values.emplace_back(found[0]);
    std::erase_if(values, [](const std::string& value) {
        return value.size() < shortest_bytes || value.size() > longest_bytes || usual.matches(value) ||
               contains(redacted_mark, value);
    });
    return values;
}

}  // namespace

// The first line is the salt, and each other is "LENGTH HASH".
SeenSecrets::SeenSecrets(std::string file) : file_{std::move(file)} {
    const auto text = read_file_if_any(file_).value_or("");
    for (const auto line : split_lines(text)) {
        const auto fields = split(line, ' ');
        if (salt_.empty()) salt_ = line;
        if (const auto length = fields.size() == 2 ? parse_integer(fields[0]) : std::nullopt; length > 0)
            hashes_[static_cast<std::size_t>(*length)].emplace(fields[1]);
    }
}

std::string SeenSecrets::hash_of(std::string_view value) const { return hash_id({salt_, value}).substr(0, 10); }

void SeenSecrets::add(const Strings& secrets) {
    std::string lines;
    for (const auto& secret : secrets) {
        for (const auto& value : values_in(secret)) {
            if (salt_.empty()) lines = (salt_ = random_id()) + "\n";
            if (hashes_[value.size()].insert(hash_of(value)).second)
                lines += fmt::format("{} {}\n", value.size(), hash_of(value));
        }
    }
    if (!lines.empty()) append_lines(file_, lines);
}

// A value counts as a whole word, or after a flag's letter as in -pVALUE.
std::string SeenSecrets::mask(std::string_view text) const {
    const auto is_edge = [&](std::size_t at) {
        return at == 0 || at == text.size() || !is_alnum(text[at - 1]) || !is_alnum(text[at]);
    };
    std::string masked;
    std::size_t done = 0;
    for (std::size_t at = 0; at < text.size() && !hashes_.empty(); ++at) {
        if (at < done || is_space(text[at]) || !(is_edge(at) || (at >= 2 && text[at - 2] == '-'))) continue;
        for (const auto& [length, hashes] : hashes_) {
            if (at + length > text.size() || !is_edge(at + length) ||
                !hashes.contains(hash_of(text.substr(at, length))))
                continue;
            masked.append(text.substr(done, at - done)).append(redacted_mark);
            done = at + length;
            break;
        }
    }
    return masked.append(text.substr(done));
}

}  // namespace reme
