#include "grammar/word.hpp"

#include "base/pattern.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "grammar/chinese.hpp"
#include "grammar/english.hpp"

namespace reme {

Words tag_words(std::string_view sentence, const KnownNames& names) {
    // A code span, a title in book marks, a run of Han, a word or identifier, a clitic, or any other character.
    static const Pattern piece{replace_all(
        R"(`[^`]+`|《[^》]+》|(\p{Han}+)|(?:--?|[$€£¥.~/])?LETTER(?:(?:[-./@+]+|=-*)?LETTER|[,:]\d\d+)*(?:%|\+\+|\(\)|['’]t\b)?|['’](?:s|m|re|ve|ll|d)\b|\S)",
        "LETTER", letter_or_digit)};
    Words words;
    for (const auto& groups : piece.find_all(sentence)) {
        const std::size_t begin = begin_in(sentence, groups[0]);
        if (!groups[1].empty())
            append_chinese_words(groups[1], begin, words);
        else
            words.push_back(
                {begin, begin + groups[0].size(), std::string{groups[0]}, replace_all(fold(groups[0]), "’", "'")});
    }
    tag_english_words(words, names);
    settle_chinese_words(words, names);
    return words;
}

}  // namespace reme
