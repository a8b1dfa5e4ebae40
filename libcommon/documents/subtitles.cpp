#include "documents/subtitles.hpp"

#include <utility>
#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "documents/html.hpp"
#include "index/places.hpp"

namespace reme {

std::string markdown_of_subtitles(std::string_view text) {
    constexpr std::int64_t paragraph_seconds = 45;
    // A cue is a line of times, and the lines up to the next blank one. YouTube starts some with a lone space.
    static const Pattern cue{
        R"((?m)^[ \t]*(?:(\d{1,4}):)?(\d\d?):(\d\d)[.,]\d+ *-->.*((?:\n \n.*\pL.*)?(?:\n.*\S.*)*))"};
    static const Pattern voice{R"(<v(?:\.[^ >]*)? ([^>]{1,40})>)"};
    static const Pattern styling{R"(</?(?:[a-z]+\b[^<>]*|\d\d:[\d:.]+)>|\{\\[^{}]*\})"};
    const auto cues = cue.find_all(text);
    if (cues.empty()) throw Error{"it holds no subtitles: no line has times such as 00:01:02.000 --> 00:01:05.000"};
    std::string markdown;
    std::string paragraph;
    std::string last;
    std::int64_t start = 0;
    const auto end_paragraph = [&] {
        if (paragraph.empty()) return;
        markdown += place_mark(fmt::format("{}:{:02}:{:02}", start / 3600, start / 60 % 60, start % 60));
        // WebVTT has HTML's entities.
        markdown += trim(markdown_of_html("<p>" + replace_all(std::exchange(paragraph, {}), "<", "&lt;")));
        markdown += "\n\n";
    };
    for (const auto& found : cues) {
        std::int64_t seconds = 0;
        for (const std::size_t part : {1, 2, 3}) seconds = 60 * seconds + parse_integer(found[part]).value_or(0);
        const bool ends_sentence = last.ends_with('.') || last.ends_with('?') || last.ends_with('!');
        if (seconds - start >= (ends_sentence ? 1 : 2) * paragraph_seconds) end_paragraph();
        if (paragraph.empty()) start = seconds;
        for (const auto line : split_lines(found[4])) {
            // Automatic captions show each line twice, as they roll up.
            auto said = one_line(styling.replace(voice.replace(line, "\\1: "), ""));
            if (said.empty() || said == last) continue;
            paragraph += said + " ";
            last = std::move(said);
        }
    }
    end_paragraph();
    return markdown;
}

}  // namespace reme
