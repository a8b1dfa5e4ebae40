#include "grammar/phrases.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "grammar/english.hpp"
#include "grammar/people.hpp"
#include "text/stem.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

constexpr std::size_t max_phrase_words = 3;
constexpr std::size_t max_name_words = 5;

// Nouns and adjectives that could be said of anything.
bool is_vague(const Word& word) {
    static const WordSet vague{
        "thing stuff lot bit way kind sort type part time day week month year hour minute second morning evening afternoon "
        "night weekend moment idea plan point problem issue question answer reason result case example fact news people "
        "person guy user one rest end top side couple percent percentage good great new old big small little last next first "
        "same whole real own nice cool awesome amazing lovely best better different important quick recent current "
        "latest previous sure biggest only super fun photo pic picture photography image share "
        "blast journey experience fam folks chance life "
        "全部 东西 事情 问题 时候 时间 情况 方面 办法 地方 结果 原因 消息 事 人 话 个 点 次 下 上"};
    return vague.contains(word.base);
}

// "Dr." before a name.
bool is_title(const Words& words, std::size_t place) {
    static const WordSet titles{"dr mr mrs ms prof"};
    return place + 2 < words.size() && titles.contains(words[place].base) && words[place + 1].text == ".";
}

Phrase make_phrase(const Parsed& sentence, std::size_t first, std::size_t last) {
    const Words& words = sentence.words;
    const Word& head = words[last];
    Phrase phrase{first, last, sentence.text.substr(words[first].begin, head.end - words[first].begin)};
    phrase.text = replace_all(replace_all(replace_all(phrase.text, "`", ""), "《", ""), "》", "");
    phrase.key = subject_key(phrase.text);
    phrase.is_name = head.tag == Tag::name;
    const bool weak_sort =
        head.sort == Sort::person || (head.sort == Sort::measure && first > 0 && words[first - 1].tag == Tag::number);
    phrase.specific = (character_count(phrase.key) > 1) && phrase.text.size() <= 48 && !contains(phrase.text, "=") &&
                      (head.tag != Tag::noun || first < last || (!head.everyday && !weak_sort));
    return phrase;
}

std::vector<Phrase> find_phrases(const Parsed& sentence) {
    const Words& words = sentence.words;
    std::vector<Phrase> phrases;
    for (std::size_t first = 0; first < words.size(); ++first) {
        const Tag tag = words[first].tag;
        if ((!words[first].is_nominal() && tag != Tag::adjective) || (tag != Tag::name && is_vague(words[first])))
            continue;
        if (is_title(words, first)) continue;
        std::size_t last = first;
        const auto continues = [&](const Word& next) {
            if (tag == Tag::name)
                return next.tag == Tag::name && is_ascii(next.text[0]) == is_ascii(words[first].text[0]);
            return tag != Tag::code && !is_vague(next) &&
                   (next.tag == Tag::noun || (next.tag == Tag::adjective && words[last].tag == Tag::adjective));
        };
        while (last + 1 < words.size() && continues(words[last + 1])) ++last;
        const std::size_t length = std::min(last + 1 - first, tag == Tag::name ? max_name_words : max_phrase_words);
        if (words[last].is_nominal()) phrases.push_back(make_phrase(sentence, last + 1 - length, last));
        first = last;
    }
    return phrases;
}

// Passes over an opening such as "At lunch on Monday," or "When you do,".
void find_main_clause(Parsed& sentence) {
    const Words& words = sentence.words;
    std::size_t begin = 0;
    const auto skip_openers = [&] {
        while (begin < words.size() &&
               (words[begin].tag == Tag::adverb || words[begin].tag == Tag::mark ||
                words[begin].tag == Tag::conjunction || words[begin].tag == Tag::time || words[begin].base == "last"))
            ++begin;
    };
    static const WordSet subordinate{"when if since because although while unless whenever last"};
    if (!words.empty() &&
        (words[0].tag == Tag::preposition || words[0].base == "follow" || subordinate.contains(words[0].base))) {
        const auto comma = std::find_if(words.begin(), words.end(), [](const Word& word) { return word.text == ","; });
        if (comma != words.end()) begin = static_cast<std::size_t>(comma - words.begin());
    }
    static const WordSet labels{"correction update note reminder"};
    if (words.size() > 2 && labels.contains(words[0].base) && (words[1].text == "," || words[1].text == ":")) begin = 1;
    skip_openers();
    sentence.subject_begin = begin;
    for (std::size_t i = begin; i < words.size() && !sentence.verb; ++i) {
        if (i > begin && words[begin].form == Form::ing && words[i].text == ",") break;  // "Sitting here, so ..."
        if (words[i].is_finite() && (i == 0 || words[i - 1].base != "to")) sentence.verb = i;
        // A pronoun after a fragment starts the clause afresh: "Not satay, I'm allergic".
        if (i > begin && words[i].tag == Tag::pronoun && words[i].base != "who" && words[i].base != "which" &&
            (words[i - 1].tag == Tag::mark || words[i].base == "i") && (i < 2 || words[i - 2].tag != Tag::name))
            sentence.subject_begin = i;
    }
}

}  // namespace

bool Parsed::has(Tag tag) const {
    return std::any_of(words.begin(), words.end(), [&](const Word& word) { return word.tag == tag; });
}

std::string_view Parsed::subject_opener() const {
    return subject_begin < verb.value_or(words.size()) ? std::string_view{words[subject_begin].base} : "";
}

std::vector<Phrase> Parsed::subject_phrases() const {
    auto found = phrases;
    std::erase_if(found, [&](const Phrase& phrase) {
        return phrase.first < subject_begin || phrase.last >= verb.value_or(words.size());
    });
    return found;
}

std::vector<Phrase> Parsed::names() const {
    auto found = phrases;
    std::erase_if(found, [](const Phrase& phrase) { return !phrase.is_name || !phrase.specific; });
    return found;
}

bool Parsed::is_order() const {
    if (verb != subject_begin) return false;
    const Word& word = words[*verb];
    return word.tag == Tag::verb ? word.form == Form::base
                                 : word.base == "don't" || word.base == "dont" || word.base == "do";
}

bool Parsed::is_past() const {
    static const WordSet past{"was were had did didn't wasn't"};
    return verb && (words[*verb].form == Form::past || past.contains(words[*verb].base));
}

bool Parsed::shows_person(const Phrase& name) const {
    static const WordSet human_verbs{
        "recommend suggest tell think like love hate prefer live marry teach 推荐 喜欢 住"};
    const Word& first = words[name.first];
    if (is_given_name(first.base) || (first.sort == Sort::person && is_chinese(first.text)) || is_role_noun(first.base))
        return true;
    if (first.sort == Sort::place || first.text.starts_with("《") || first.base == "the" ||
        std::none_of(first.text.begin(), first.text.end(), is_lower))
        return false;
    if (name.last + 1 < words.size() && human_verbs.contains(words[name.last + 1].base)) return true;

    if (name.first > 1 && is_title(words, name.first - 2)) return true;

    // "my friend X", "our rep there is X"; then "X is the finance director", "X, our support lead".
    for (std::size_t i = name.first; i-- > 0 && name.first - i <= 3;) {
        if (is_role_noun(words[i].base)) return true;
        if (words[i].tag != Tag::auxiliary && words[i].text != "," && words[i].base != "there") break;
    }
    std::size_t i = name.last + 1;
    if (i >= words.size() || (words[i].base != "is" && words[i].text != ",")) return false;
    for (++i;
         i < words.size() && words[i].tag != Tag::preposition && words[i].tag != Tag::mark && !words[i].is_finite();
         ++i)
        if (is_role_noun(words[i].base) || words[i].base == "who") return true;
    return std::any_of(words.begin() + static_cast<std::ptrdiff_t>(i), words.end(),
                       [](const Word& word) { return word.base == "he" || word.base == "she"; });
}

Parsed parse_sentence(std::string text, const KnownNames& names) {
    Parsed sentence{std::move(text)};
    sentence.words = tag_words(sentence.text, names);
    sentence.phrases = find_phrases(sentence);
    find_main_clause(sentence);
    return sentence;
}

std::string subject_key(std::string_view name) {
    auto folded = fold(name);
    std::replace_if(
        folded.begin(), folded.end(), [](char c) { return c == '-' || c == '_'; }, ' ');
    Strings parts;
    for (const auto part : split(folded, ' '))
        if (!part.empty() && part != "the")
            parts.push_back(part.ends_with('s') ? stem(std::string{part}) : std::string{part});
    // A stem may lack the final e or y of its singular.
    for (auto& part : parts)
        if (part.size() > 3 && (part.ends_with('e') || part.ends_with('y') || part.ends_with('i'))) part.pop_back();
    return join(parts, " ");
}

std::string as_title(std::string_view phrase) {
    std::string title{phrase};
    const auto first = title.substr(0, title.find(' '));

    const auto word = first.substr(0, first.find_first_of("-',:"));
    if (!word.empty() && std::none_of(first.begin(), first.end(), is_upper) &&
        std::count(first.begin(), first.end(), '-') < 2 && is_english_word(word) && is_lower(word[0]) &&
        !is_chinese(phrase))
        title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

}  // namespace reme
