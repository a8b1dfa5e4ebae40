#include "grammar/chinese.hpp"

#include <cmath>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "grammar/people.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

constexpr std::size_t max_word_characters = 6;
constexpr double log_corpus_size = 17.9;
constexpr std::int64_t everyday_chinese_count = 12000;

bool is_chinese_word(const Word& word) {
    std::size_t at = 0;
    return is_han(next_character(word.text, at));
}

bool is_surname(std::string_view character) {
    return character.size() == 3 &&
           contains(
               "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范"
               "金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔汤高",
               character);
}

Tag tag_of(std::string_view word, const LexiconEntry& entry) {
    static const WordSet auxiliaries{"是 有 没有 要 会 能 可以 应该 必须 不能 不是 叫 姓 在 归 就是 还是"};
    static const WordSet times{
        "今天 昨天 明天 前天 后天 今年 去年 明年 上周 下周 上周末 周一 周二 周三 周四 周五 周六 周日 周末 每周"};
    const auto kind = entry.classes;
    if (word == "的") return Tag::possessive;
    if (word.size() == 9 && word.starts_with("每周")) return Tag::time;
    if (auxiliaries.contains(word)) return Tag::auxiliary;
    if (times.contains(word) || kind[0] == 't') return Tag::time;
    // The dictionary calls many ordinary words names of people.
    if (kind.starts_with("nr")) return word.size() == 9 && is_surname(word.substr(0, 3)) ? Tag::name : Tag::noun;
    // A character alone is seldom the name of a thing, but for those that end such names.
    if (word.size() == 3 && contains("课表库站店厂率费价号队组房车机器端量师会单包群班款税药病猫狗票卡集装", word))
        return Tag::noun;
    if (word.size() == 3 && contains("挪扩搬涨降落调迁", word)) return Tag::verb;
    if (word.size() == 3 && (kind[0] == 'n' || kind == "j")) return Tag::other;
    if ((kind == "ns" || kind == "nt") && word.size() > 3) return Tag::name;
    if (kind == "vn" || kind == "an" || kind == "j" || kind == "l" || kind == "s") return Tag::noun;
    switch (kind[0]) {
        case 'n': return Tag::noun;
        case 'v': return Tag::verb;
        case 'a':
        case 'b': return Tag::adjective;
        case 'd': return Tag::adverb;
        case 'r': return Tag::pronoun;
        case 'p': return Tag::preposition;
        case 'c': return Tag::conjunction;
        case 'm': return contains("二三四五六七八九十百千万两", word.substr(0, 3)) ? Tag::number : Tag::other;
        default: return Tag::other;
    }
}

void join_words(Words& words, std::size_t first, std::size_t count, Sort sort) {
    Word& joined = words[first];
    for (std::size_t i = first + 1; i < first + count; ++i) joined.text += words[i].text;
    joined = {joined.begin, words[first + count - 1].end, joined.text, joined.text, Tag::name, Form::base, sort};
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(first + 1),
                words.begin() + static_cast<std::ptrdiff_t>(first + count));
}

// How many words from `at` on spell a person's name; 0 if none does.
std::size_t name_length(const Words& words, std::size_t at) {
    static const WordSet titles{"总 老师 医生 经理 姐 哥 工 教授 师傅 律师 阿姨 主任 老板"};
    const auto text = [&](std::size_t i) { return i < words.size() ? std::string_view{words[i].text} : ""; };
    const auto could_be_given = [&](std::size_t i) {
        if (i >= words.size() || !is_chinese_word(words[i]) || words[i].text.size() > 6) return false;
        const auto entry = look_up_word(words[i].text);
        return !entry || entry->classes.starts_with("nr") || entry->count < (words[i].text.size() == 3 ? 5000 : 250);
    };
    if ((text(at) == "老" || text(at) == "小") && is_surname(text(at + 1))) return 2;
    if (text(at).size() == 6 && (text(at).starts_with("老") || text(at).starts_with("小")) &&
        is_surname(text(at).substr(3)) && words[at].tag != Tag::verb && !words[at].everyday)
        return 1;
    if (is_surname(text(at)) && titles.contains(text(at + 1))) return 2;
    const bool introduced =
        at > 0 &&
        (is_role_noun(text(at - 1)) ||
         (at > 1 && contains(" 叫 是 换成 改成 ", " " + words[at - 1].text + " ") && is_role_noun(text(at - 2))));
    const bool doubled = text(at).size() == 6 && text(at).substr(0, 3) == text(at).substr(3);
    if (introduced && doubled && !is_role_noun(text(at))) return 1;

    std::size_t length = 0;
    std::size_t bytes = 0;
    if (!is_surname(text(at).substr(0, 3)) || (text(at).size() > 3 && words[at].tag != Tag::name && !introduced))
        return 0;
    do bytes += text(at + length++).size();
    while (could_be_given(at + length) && bytes + text(at + length).size() <= 9 && words[at + length].tag != Tag::verb);
    const bool acts =
        at + length < words.size() && (words[at + length].is_finite() || words[at + length].tag == Tag::adverb);
    const bool starts_clause = at == 0 || words[at - 1].tag == Tag::mark || words[at - 1].tag == Tag::preposition;
    return bytes >= 6 && (introduced || (acts && starts_clause)) ? length : 0;
}

}  // namespace

void append_chinese_words(std::string_view run, std::size_t offset, Words& words) {
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < run.size(); next_character(run, at)) starts.push_back(at);
    const std::size_t count = starts.size();
    starts.push_back(run.size());

    // From the end back: the likeliest way to cut what follows each character.
    std::vector<double> likelihood(count + 1);
    std::vector<std::size_t> next(count + 1);
    for (std::size_t first = count; first-- > 0;) {
        likelihood[first] = -1e300;
        for (std::size_t end = first + 1; end <= std::min(count, first + max_word_characters); ++end) {
            const auto entry = look_up_word(run.substr(starts[first], starts[end] - starts[first]));
            if (!entry && end > first + 1) continue;
            const double total =
                std::log(entry ? static_cast<double>(entry->count) : 1) - log_corpus_size + likelihood[end];
            if (total < likelihood[first]) continue;
            likelihood[first] = total;
            next[first] = end;
        }
    }
    for (std::size_t first = 0; first < count; first = next[first]) {
        const std::string text{run.substr(starts[first], starts[next[first]] - starts[first])};
        const auto entry = look_up_word(text).value_or(LexiconEntry{"n"});
        words.push_back({offset + starts[first], offset + starts[next[first]], text, text, tag_of(text, entry),
                         Form::base, entry.classes == "ns" ? Sort::place : Sort::unknown,
                         entry.count >= everyday_chinese_count || text.size() == 3});
    }
}

void settle_chinese_words(Words& words, const KnownNames& names) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (!is_chinese_word(words[i])) continue;
        std::size_t length = name_length(words, i);
        std::string spelt;
        for (std::size_t end = i; length == 0 && end < std::min(i + 3, words.size()); ++end)
            if (names.contains(spelt += words[end].text)) join_words(words, i, end + 1 - i, words[i].sort);
        if (length > 0) {
            join_words(words, i, length, Sort::person);
            continue;
        }
        const bool has_next = i + 1 < words.size();
        // A place and a noun make the name of a firm or a school.
        if (words[i].sort == Sort::place && words[i].tag == Tag::name && has_next && is_chinese_word(words[i + 1]) &&
            words[i + 1].tag == Tag::noun && words[i].text.size() == 6 && words[i + 1].text.size() == 6)
            join_words(words, i, 2, Sort::group);
        // 周会, 例会: a meeting, not "can".
        if (i + 1 < words.size() && words[i + 1].text == "会" && contains("周例晨月年早站", words[i].text)) {
            join_words(words, i, 2, Sort::event);
            words[i].tag = Tag::noun;
        }
        // Many nouns are listed only as verbs.
        const bool after_owner = i > 0 && words[i - 1].tag == Tag::possessive;
        const bool before_verb = i + 1 < words.size() && (words[i + 1].text == "是" || words[i + 1].text == "课");
        if (words[i].tag == Tag::verb && words[i].text.size() > 3 && (after_owner || before_verb))
            words[i].tag = Tag::noun;
    }
}

}  // namespace reme
