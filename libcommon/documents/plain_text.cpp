#include "documents/plain_text.hpp"

#include <fmt/core.h>
#include <map>
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "workspace/markdown.hpp"

namespace reme {
namespace {

constexpr std::size_t max_heading_characters = 70;
constexpr std::size_t wrapped_characters = 45;  // a shorter line ended where its writer meant it to

bool ends_sentence(std::string_view line) {
    static const Pattern ending{R"([.!?:。！？：]["'”’)）]*$)"};
    return line.empty() || ending.occurs_in(line);
}

bool is_item(std::string_view line) {
    static const Pattern marker{R"(^(?:[-*+•] |\d{1,2}[.)] |\[[ xX]\] ))"};
    return marker.occurs_in(line);
}

bool looks_like_heading(std::string_view line, std::string_view next) {
    static const Pattern unfit{
        R"([,;，；、]$|[，。]|^[-*+•\[|(]|: |：.|^[\d\W]+$|[={}@]|^\$|\. \. \.|\.{4}|(?i)^page \d+)"};
    const std::size_t limit = is_chinese(line) ? max_heading_characters / 3 : max_heading_characters;
    return !next.empty() && !ends_sentence(line) && !is_lower(line[0]) && !is_lower(next[0]) &&
           character_count(line) <= limit && (is_chinese(line) || !unfit.occurs_in(line)) && !contains(line, "，") &&
           !(is_item(line) && is_item(next));
}

// A newspaper's column wraps far sooner than a letter does.
std::size_t wrapped_length(const std::vector<std::string_view>& lines) {
    constexpr std::size_t fewest_lines = 8;
    std::vector<std::size_t> broken;  // the lengths of lines that end within a sentence
    for (std::size_t i = 0; i + 1 < lines.size(); ++i)
        if (!lines[i].empty() && !lines[i + 1].empty() && is_lower(lines[i + 1][0])) broken.push_back(lines[i].size());
    if (broken.size() < fewest_lines || 4 * broken.size() < lines.size()) return wrapped_characters;
    std::ranges::sort(broken);
    return std::clamp(broken[broken.size() / 2] * 3 / 4, wrapped_characters / 3, wrapped_characters);
}

}  // namespace

std::string markdown_of_plain(std::string_view text, Opening opening) {
    static const Pattern colour{"\033\\[[0-9;]*m"};
    const auto unpaged = colour.replace(replace_all(text, "\f", "\n"), "");
    auto lines = split_lines(unpaged);
    for (auto& line : lines) line = trim(line);
    const std::size_t wrapped = wrapped_length(lines);
    std::map<std::string_view, std::size_t> counts;
    for (const auto line : lines) ++counts[line];
    std::string markdown;
    std::string paragraph;
    const auto end_paragraph = [&] {
        if (paragraph.starts_with("•")) paragraph.replace(0, std::string_view{"•"}.size(), "-");
        if (paragraph.starts_with('[') && is_item(paragraph)) paragraph.insert(0, "- ");
        if (!paragraph.empty()) markdown += as_plain_line(std::exchange(paragraph, {})) + "\n\n";
    };
    for (auto place = lines.begin(); place != lines.end(); ++place) {
        const auto line = *place;
        if (trim(line, "-=_* ").empty()) {
            end_paragraph();
            continue;
        }
        const auto after = std::find_if(place + 1, lines.end(), [](auto other) { return !trim(other, "-=").empty(); });
        const auto next = after == lines.end() ? "" : *after;
        const bool is_title = markdown.empty() && paragraph.empty() && opening == Opening::yes;
        const bool stands_out =
            after != place + 1 || is_title || (character_count(line) < wrapped && next.size() > line.size() + 10);
        // A line that comes again and again, or that a rule closes, is the end of an entry.
        const bool may_open = is_title || (counts[line] < (paragraph.empty() ? 3 : 2) && !trim(next, "_* ").empty());
        if (ends_sentence(paragraph) && stands_out && may_open && looks_like_heading(line, next)) {
            end_paragraph();
            markdown += fmt::format("{} {}\n\n", is_title ? "#" : "##", as_plain_line(trim(line, "# ")));
            continue;
        }
        if (is_item(line)) end_paragraph();
        const bool is_hyphenated =
            paragraph.size() > 2 && paragraph.ends_with('-') && is_alpha(paragraph.end()[-2]) && is_lower(line[0]);
        if (is_hyphenated && wrapped < wrapped_characters) paragraph.pop_back();
        const bool unspaced = paragraph.empty() || is_hyphenated || (!is_ascii(paragraph.back()) && is_chinese(line));
        paragraph.append(unspaced ? "" : " ").append(line);
        if (line.size() < wrapped && !next.empty() && !is_lower(next[0])) end_paragraph();
    }
    end_paragraph();
    return markdown;
}

}  // namespace reme
