#include "text/word_run.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "text/wording.hpp"

namespace reme {
namespace {

bool is_currency(char32_t sign) {
    return sign == U'$' || (sign >= U'¢' && sign <= U'¥') || (sign >= U'₠' && sign <= U'₿');
}

}  // namespace

Strings signed_words_of(std::string_view text) {
    const auto folded = fold(text);
    Strings words;
    std::string opening;  // the sign before the next word
    bool in_word = false;
    bool after_word = false;  // or after its signs
    for (std::size_t at = 0; at < folded.size();) {
        const char32_t character = next_character(folded, at);
        const bool counts = is_word_character(character);
        std::size_t ahead = at;
        const char32_t next = ahead < folded.size() ? next_character(folded, ahead) : U' ';
        const bool before_word = is_word_character(next) && !is_unspaced(next);
        const bool closes =
            after_word && !before_word && (is_currency(character) || has(std::u32string_view{U"+#%"}, character));
        if (counts && (!in_word || is_unspaced(character))) words.push_back(opening);
        if (counts || closes) append_character(words.back(), character);
        opening.clear();
        if (before_word && (is_currency(character) || (!after_word && has(std::u32string_view{U".#@"}, character))))
            append_character(opening, character);
        in_word = counts && !is_unspaced(character);
        after_word = in_word || closes;
    }
    return words;
}

WordRun::WordRun(std::string_view typed) : words_{words_of(typed)}, signed_{signed_words_of(typed)} {}

bool WordRun::occurs_in(std::string_view text) const {
    if (!has_signs()) return has_words(text, words_);
    const Strings plain = words_of(text);
    const Strings all = signed_words_of(text);
    for (std::size_t first = 0; first + words_.size() <= all.size(); ++first) {
        std::size_t i = 0;
        while (i < words_.size() && plain[first + i] == words_[i] && contains(all[first + i], signed_[i])) ++i;
        if (i == words_.size()) return true;
    }
    return false;
}

}  // namespace reme
