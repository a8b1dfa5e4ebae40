#include "text/wording.hpp"

#include <set>

#include "base/unicode.hpp"
#include "text/sentences.hpp"

namespace reme {

std::string without_sentences(std::string_view text, const TextTest& test) {
    Strings lines;
    for (const auto line : split_lines(text)) {
        std::string kept;
        for (const auto sentence : sentences_of_line(line))
            if (!test(sentence)) kept += sentence;
        if (kept.size() == line.size())
            lines.push_back(kept);
        else if (!trim(kept).empty())
            lines.push_back(std::string{line.substr(0, line.find_first_not_of(" \t"))}.append(trim(kept)));
    }
    const auto rest = join(lines, "\n");
    return test(rest) ? "" : std::string{trim(rest)};
}

std::string sentences_with(std::string_view text, const TextTest& test) {
    Strings found;
    for (const auto line : split_lines(text))
        for (const auto sentence : sentences_of_line(line))
            if (test(sentence)) found.emplace_back(trim(sentence));
    return found.empty() ? std::string{text} : join(found, " ");
}

Strings words_of(std::string_view text) {
    const auto folded = fold(text);
    Strings words;
    bool in_word = false;
    for (std::size_t at = 0; at < folded.size();) {
        const char32_t character = next_character(folded, at);
        const bool counts = is_word_character(character);
        if (counts && (!in_word || is_unspaced(character))) words.emplace_back();
        if (counts) append_character(words.back(), character);
        in_word = counts && !is_unspaced(character);
    }
    return words;
}

bool has_words(std::string_view text, const Strings& words) {
    if (words.empty()) return false;
    const Strings all = words_of(text);
    return std::search(all.begin(), all.end(), words.begin(), words.end()) != all.end();
}

double likeness(std::string_view one, std::string_view other) {
    const auto distinct = [](std::string_view text) {
        const Strings words = words_of(text);
        return std::set<std::string>(words.begin(), words.end());
    };
    const auto first = distinct(one);
    const auto second = distinct(other);
    const auto shared =
        std::count_if(first.begin(), first.end(), [&](const auto& word) { return second.contains(word); });
    return shared == 0 ? 0 : 2.0 * static_cast<double>(shared) / static_cast<double>(first.size() + second.size());
}

}  // namespace reme
