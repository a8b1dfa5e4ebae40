#include "text/sentences.hpp"

#include <utility>

#include <algorithm>
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

constexpr std::size_t max_sentence_bytes = 900;
constexpr std::size_t max_command_bytes = 160;

bool is_prose(std::string_view line) {
    static const Pattern not_prose{
        R"(^(?:[|>]|#{1,6} |\$ |[{}<]|at \S+[(:]|File "|Traceback|\[?\d\d:\d\d:\d\d|\[?\d{4}-\d\d-\d\d[T ]\d\d:|)"
        R"(\[?(?:INFO|WARN|WARNING|DEBUG|ERROR|TRACE)\b|(?:import|#include|def|const|let|var|return) \S+(?:$| ?[=(;{])|//|/\*|)"
        R"(\w+ = \S|[-=*_~ ]+$|\d+ +\|)|(?:[{}]|\);|\];|=>)$)"};
    if (not_prose.occurs_in(line)) return false;
    static const Pattern code_span{"`[^`]*`"};
    const auto bare = code_span.replace(line, "code");
    const auto symbols = std::count_if(bare.begin(), bare.end(), [](char c) {
        return contains("{}[]<>=;|\\_/", {&c, 1});
    });
    return static_cast<std::size_t>(symbols) * 7 <= bare.size();
}

// Whether a full stop after this text would not end a sentence.
bool ends_in_abbreviation(std::string_view text) {
    static const WordSet before_ordinal{"am den der dem vom zum beim bis"};  // "am 14. März"
    static const WordSet abbreviations{
        "mr mrs ms dr prof st vs e.g i.e approx inc ltd co fig cf jan feb aug sept oct nov dec a.m p.m"};
    const auto word = text.substr(text.find_last_of(" \t\n(") + 1);
    if (const auto head = trim(text.substr(0, text.size() - word.size())); word.size() <= 2 && parse_integer(word))
        return before_ordinal.contains(ascii_lower(head.substr(head.rfind(' ') + 1))) &&
               !ascii_lower(head).ends_with("i am");
    const auto letters = split(word, '.');
    const auto is_initial = [](std::string_view letter) { return letter.size() == 1 && is_upper(letter[0]); };
    return abbreviations.contains(ascii_lower(word)) ||
           (letters.size() > 1 && std::ranges::all_of(letters, is_initial));
}

void split_paragraph(std::string_view paragraph, bool in_list, std::vector<SentenceText>& sentences) {
    static const Pattern bold{R"(`[^`]*`|\*\*)"};
    // Code spans and quotations are matched only to be passed over.
    static const Pattern ending{R"(`[^`]*`|“[^”“]*[^.!?。]”|([.!?]+["'”’)]*)(?: |$)|([。！？]+[”」）]*))"};
    const auto text = bold.replace(replace_all(paragraph, "\u00a0", " "),
                                   [](const auto& found) { return std::string{found[0] == "**" ? "" : found[0]}; });
    std::size_t begin = 0;
    const auto add = [&](std::size_t end) {
        auto sentence = one_line(std::string_view{text}.substr(begin, end - begin));
        if (!sentence.empty() && sentence.size() <= max_sentence_bytes)
            sentences.push_back({std::move(sentence), in_list});
        begin = end;
    };
    for (const auto& found : ending.find_all(text)) {
        const auto mark = found[1].empty() ? found[2] : found[1];
        if (mark.empty() ||
            (mark == "." && ends_in_abbreviation(std::string_view{text}.substr(0, begin_in(text, mark)))))
            continue;
        add(end_in(text, mark));
    }
    add(text.size());
}

}  // namespace

// A search calls this for its hits, so it compiles no pattern.
std::vector<std::string_view> sentences_of_line(std::string_view line) {
    const auto skip = [&](std::size_t at, std::initializer_list<std::string_view> marks) {
        for (std::size_t before = std::string_view::npos; std::exchange(before, at) != at;)
            for (const auto mark : marks) at += line.substr(at).starts_with(mark) ? mark.size() : 0;
        return at;
    };
    std::vector<std::string_view> sentences;
    std::size_t begin = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (is_alnum(line[at]) || line[at] == ' ') continue;
        const std::size_t wide_stop = skip(at, {"。", "！", "？"});
        const std::size_t stop = wide_stop > at ? wide_stop : skip(at, {".", "!", "?"});
        if (stop == at) continue;
        const std::size_t closed = skip(stop, {"\"", "'", ")", "”"});
        const std::size_t end = skip(closed, {" ", "\t"});
        const auto sentence = line.substr(begin, end - begin);
        at = end - 1;
        if ((wide_stop < stop && end == closed) || ends_in_abbreviation(trim(sentence, ". ")) ||
            parse_integer(trim(sentence, ". ")))
            continue;
        sentences.push_back(sentence);
        begin = end;
    }
    if (begin < line.size()) sentences.push_back(line.substr(begin));
    return sentences;
}

std::vector<SentenceText> split_sentences(std::string_view text) {
    static const Pattern list_marker{R"(^(?:[-*+•] +(?:\[[ x]\] )?|\d{1,2}[.)] +|\d{1,2}、))"};
    std::vector<SentenceText> sentences;
    std::string paragraph;
    bool in_list = false;
    const auto end_paragraph = [&] {
        split_paragraph(std::exchange(paragraph, {}), std::exchange(in_list, false), sentences);
    };

    const auto lines = split_lines(text);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        auto line = trim(lines[i]);
        if (line.starts_with("~~~") || (line.starts_with("```") && !contains(line.substr(3), "```"))) {
            end_paragraph();
            const std::size_t opening = i;
            while (++i < lines.size() && !trim(lines[i]).starts_with(line.substr(0, 3))) {
            }
            const auto code = i == opening + 2 ? trim(lines[opening + 1]) : "";
            if (!code.empty() && code.size() <= max_command_bytes && !contains(code, "`") && !sentences.empty() &&
                (sentences.back().text.ends_with(':') || sentences.back().text.ends_with("：")))
                sentences.back().text.append(" `").append(code).append("`");
            continue;
        }
        const auto marker = list_marker.find(line);
        if (!marker.empty()) line.remove_prefix(marker[0].size());
        const bool prose = !line.empty() && is_prose(line);
        // A line that starts in lower case, or follows a long one, was only wrapped.
        const bool wrapped = prose && marker.empty() && i > 0 && (is_lower(line[0]) || lines[i - 1].size() > 60) &&
                             lines[i - 1].size() > 30 && is_ascii(line[0]);
        if (!wrapped) end_paragraph();
        if (!prose) continue;
        in_list = in_list || !marker.empty();
        paragraph.append(line).push_back(' ');
    }
    end_paragraph();
    return sentences;
}

std::vector<std::string_view> split_clauses(std::string_view sentence) {
    static const Pattern divider{R"(`[^`]*`|(, |; | - | – | ?— ?|，|；))"};
    std::vector<std::string_view> clauses;
    std::size_t begin = 0;
    for (const auto& found : divider.find_all(sentence)) {
        if (found[1].empty()) continue;
        clauses.push_back(sentence.substr(begin, begin_in(sentence, found[1]) - begin));
        begin = end_in(sentence, found[1]);
    }
    clauses.push_back(sentence.substr(begin));
    return clauses;
}

}  // namespace reme
