#include "text/tokens.hpp"

#include <utility>

#include "base/unicode.hpp"
#include "text/stem.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

constexpr std::size_t max_term_bytes = 64;
constexpr char stem_mark = '\4';
constexpr std::string_view curly_apostrophe = "’";

bool is_joiner(char c) { return c == '-' || c == '_' || c == '.' || c == '/' || c == '\'' || c == '@'; }

// The size of the character at `at` if it belongs in a spaced word, else 0.
std::size_t letter_size(std::string_view text, std::size_t at) {
    if (at >= text.size()) return 0;
    if (is_ascii(text[at])) return is_alnum(text[at]);
    std::size_t next = at;
    const char32_t character = next_character(text, next);
    constexpr char32_t soft_hyphen = 0xad;
    return (is_word_character(character) || character == soft_hyphen) && !is_unspaced(character) ? next - at : 0;
}

// The size of a mark that joins what is before `at` to a word after it, else 0.
std::size_t joiner_size(std::string_view text, std::size_t at) {
    if (at + 1 >= text.size() || text[at] == ' ') return 0;
    std::size_t size = is_joiner(text[at]);
    if (text.substr(at).starts_with(curly_apostrophe)) size = curly_apostrophe.size();
    if (text[at] == ',' && is_digit(text[at - 1]) &&
        std::min(text.substr(0, at + 5).find_first_not_of("0123456789", at + 1), text.size()) == at + 4)
        size = 1;  // 12,500
    return size > 0 && letter_size(text, at + size) > 0 ? size : 0;
}

std::size_t word_end(std::string_view text, std::size_t begin) {
    std::size_t at = begin;
    for (;;) {
        while (at < text.size() && is_alnum(text[at])) ++at;
        std::size_t size = letter_size(text, at);
        if (size == 0) size = joiner_size(text, at);
        if (size == 0) break;
        at += size;
    }
    if (at - begin == 1 && is_alpha(text[begin])) {
        if (text.substr(at).starts_with("++")) return at + 2;
        if (text.substr(at).starts_with('#')) return at + 1;
    }
    return at;
}

// "Alice's" is "Alice" and "we'll" is "we"; "don't" stays whole.
std::string without_clitic(std::string_view token) {
    auto word = replace_all(token, curly_apostrophe, "'");
    if (const auto mark = word.rfind('\''); mark != std::string::npos) {
        static const WordSet clitics{"s m re ve ll d"};
        if (clitics.contains(ascii_lower(word.substr(mark + 1)))) word.resize(mark);
    }
    return word;
}

std::vector<std::string_view> parts_of(std::string_view word) {
    std::vector<std::string_view> parts;
    std::size_t begin = 0;
    for (std::size_t at = 0; at <= word.size(); ++at) {
        const bool joint = at == word.size() || is_joiner(word[at]);
        const bool hump =
            !joint && at > begin && is_upper(word[at]) &&
            (is_lower(word[at - 1]) || (at + 2 < word.size() && is_lower(word[at + 1]) && is_lower(word[at + 2])));
        if ((joint || hump) && at > begin) parts.push_back(word.substr(begin, at - begin));
        if (joint || hump) begin = at + joint;
    }
    return parts;
}

std::string_view not_too_long(std::string_view word) {
    return word.size() > max_term_bytes ? split_by_size(word.substr(0, 2 * max_term_bytes), max_term_bytes).front()
                                        : word;
}

// The whole, and then for an identifier its parts.
template <typename Visit>
void for_each_word(std::string_view token, Visit visit) {
    auto word = without_clitic(token);
    std::erase(word, ',');
    if (word.size() > 3 && word[0] == 'v' && is_digit(word[1]) && contains(word, ".")) word.erase(0, 1);  // v1.0.21
    visit(not_too_long(word));
    const auto parts = parts_of(word);
    if (parts.size() < 2 || word.ends_with("'t")) return;
    if (contains(word, "/"))
        for (const auto step : split(word, '/'))
            if (parts_of(step).size() > 1) visit(not_too_long(step));
    for (const auto part : parts) visit(not_too_long(part));
}

template <typename Visit>
void for_each_distinct_token(std::string_view text, Visit visit) {
    const auto composed = needs_composing(text) ? compose(text) : std::string{text};
    std::vector<std::string_view> tokens;
    split_tokens(composed, tokens);
    std::ranges::sort(tokens);
    tokens.erase(std::unique(tokens.begin(), tokens.end()), tokens.end());
    for (const auto token : tokens) visit(token);
}

void add_word_stems(std::string_view word, Languages languages, Strings& terms) {
    if (languages.empty()) return;
    const auto lower = lower_case(word);
    const LanguageSigns signs = signs_of(lower);
    (languages & signs.written).for_each([&](unsigned language) {
        if ((signs.stop & Languages::only(language)).empty())
            terms.push_back(std::string{stem_mark, static_cast<char>('A' + language)} + stem_in(language, lower));
    });
}

std::vector<WordForms> distinct_words(std::string_view text, Languages languages, Languages dropping) {
    std::vector<WordForms> words;
    for_each_distinct_token(text, [&](std::string_view token) {
        for_each_word(token, [&](std::string_view word) {
            if (!dropping.empty() && !(signs_of(lower_case(word)).stop & dropping).empty()) return;
            if (auto term = stem(fold(word)); !term.empty())
                add_word_stems(word, languages, words.emplace_back(WordForms{std::move(term)}).stems);
        });
    });
    std::ranges::stable_sort(words, {}, &WordForms::term);
    const auto repeats = std::ranges::unique(words, {}, &WordForms::term);
    words.erase(repeats.begin(), repeats.end());
    return words;
}

}  // namespace

void split_tokens(std::string_view text, std::vector<std::string_view>& tokens) {
    std::size_t previous = std::string_view::npos;  // an unspaced character just before this one
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t begin = at;
        const std::size_t pair_begin = std::exchange(previous, std::string_view::npos);
        if (letter_size(text, at) > 0) {
            at = word_end(text, at);
            tokens.push_back(text.substr(begin, at - begin));
        } else if (is_ascii(text[at])) {
            ++at;
        } else if (is_word_character(next_character(text, at))) {
            tokens.push_back(text.substr(begin, at - begin));
            if (pair_begin != std::string_view::npos) tokens.push_back(text.substr(pair_begin, at - pair_begin));
            previous = begin;
        }
    }
}

bool needs_composing(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        if (is_ascii(text[at])) {
            ++at;
        } else if (const char32_t c = next_character(text, at);
                   (c >= 0x300 && c <= 0x36f) || (c >= 0x1100 && c <= 0x11ff) || c == 0x3099 || c == 0x309a) {
            return true;
        }
    }
    return false;
}

void expand_token(std::string_view token, Strings& terms) {
    for_each_word(token, [&](std::string_view word) {
        if (auto term = stem(fold(word)); !term.empty()) terms.push_back(std::move(term));
    });
}

Strings terms_of(std::string_view text, Languages languages) {
    const auto composed = needs_composing(text) ? compose(text) : std::string{text};
    std::vector<std::string_view> tokens;
    split_tokens(composed, tokens);
    Strings terms;
    for (const auto token : tokens) {
        expand_token(token, terms);
        if (!languages.empty()) add_stems(token, languages, terms);
    }
    return terms;
}

bool WordForms::is_among(const Strings& terms) const {
    return has(terms, term) || std::ranges::find_first_of(stems, terms) != stems.end();
}

Languages languages_of(const std::vector<WordForms>& words) {
    Languages languages;
    for (const auto& word : words)
        for (const auto& stem : word.stems) languages |= language_of_stem(stem);
    return languages;
}

// The pieces of an identifier or an address are no words of any language; those of "l'hôtel" are.
std::vector<LanguageSigns> signs_in(std::string_view token) {
    std::vector<LanguageSigns> signs;
    const auto word = lower_case(without_clitic(token));
    for (const auto part : word.ends_with("'t") ? std::vector<std::string_view>{word} : split(word, '\''))
        signs.push_back(signs_of(part));
    return signs;
}

LanguageGuess guess_language(std::string_view text) {
    LanguageGuess guess;
    for_each_distinct_token(text, [&](std::string_view token) {
        for (const auto& signs : signs_in(token)) guess.add(signs);
    });
    return guess;
}

void add_stems(std::string_view token, Languages languages, Strings& terms) {
    for_each_word(token, [&](std::string_view word) { add_word_stems(word, languages, terms); });
}

Languages language_of_stem(std::string_view term) {
    if (term.size() < 2 || term[0] != stem_mark) return {};
    return Languages::only(static_cast<unsigned>(term[1] - 'A') % Languages::most);
}

std::vector<WordForms> words_in(std::string_view text, Languages languages) {
    return distinct_words(text, languages, {});
}

std::vector<WordForms> content_words_in(std::string_view text, Languages languages, std::optional<Languages> own) {
    auto words = distinct_words(text, languages, own ? *own : guess_language(text).sure());
    std::erase_if(words, [](const WordForms& word) { return is_stop_term(word.term); });
    return words;
}

bool is_stop_term(std::string_view term) {
    // As stem() leaves them.
    static const WordSet stop_terms{
        "a about also am an and ani are as at be becaus been but by can can't could did didn't do doe doesn't don't for "
        "from had has have he her here him his how i if in into is isn't it its just me my not of on or our she should "
        "so some than that the their them then there these they this those to too us veri was we were what when where "
        "which who whom whose whi will with would you your 的 了 是 吗 呢 吧 啊"};
    return stop_terms.contains(term);
}

bool is_framing_term(std::string_view term) {
    // As stem() leaves them.
    static const WordSet framing_terms{
        // asking and telling
        "advic ask describ explain give help idea list mention pleas recal recommend rememb remind say show suggest summar "
        "summari talk tell think tip wonder know discuss convers chat "
        // verbs that need another word to mean anything
        "come find get go keep let like look make might may must need put see take tri use want "
        // quantity, order and kind
        "all anoth both differ each everi few first kind least less lot mani more most much number one onli other own same "
        "someth anyth thing total two three four five type way "
        // time, which the date signal reads
        "after again ago alreadi befor coupl current day dure ever last late long month now often past previous recent sinc "
        "soon still throughout through time today week weekend year yesterday "
        "between down good no off out over up"};
    return framing_terms.contains(term);
}

Strings content_terms_of(std::string_view text) {
    Strings terms;
    for (auto& word : content_words_in(text, {})) terms.push_back(std::move(word.term));
    return terms;
}

}  // namespace reme
