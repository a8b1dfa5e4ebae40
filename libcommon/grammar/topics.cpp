#include "grammar/topics.hpp"

#include <map>

#include "base/pattern.hpp"
#include "base/unicode.hpp"

namespace reme {

std::vector<Topic> rank_topics(const std::vector<const Parsed*>& sentences) {
    std::vector<Topic> topics;
    std::map<std::string, std::size_t> places;
    std::map<std::string, int> word_counts;
    for (const Parsed* sentence : sentences)
        for (const auto& word : sentence->words) word_counts[word.base] += word.is_nominal() && !word.everyday;

    for (const Parsed* sentence : sentences) {
        for (const auto& phrase : sentence->phrases) {
            const Word& head = sentence->words[phrase.last];
            const Word& first = sentence->words[phrase.first];
            const auto key =
                phrase.is_name && !first.everyday && first.base != "the" ? subject_key(first.text) : phrase.key;
            const auto [place, is_new] = places.try_emplace(key, topics.size());
            if (is_new) topics.push_back({phrase, 0.3 * std::min(word_counts[head.base] + word_counts[first.base], 8)});
            Topic& topic = topics[place->second];
            if (phrase.is_name && phrase.text.size() > topic.phrase.text.size()) topic.phrase = phrase;
            const bool is_subject = phrase.last < sentence->verb.value_or(0);
            const bool tangible = head.sort != Sort::abstract && head.sort != Sort::measure;
            const bool qualifies =
                phrase.last + 1 < sentence->words.size() && sentence->words[phrase.last + 1].tag == Tag::noun;
            const double kind = phrase.is_name               ? (qualifies ? 1 : 2.5)
                                : !phrase.specific           ? 0.4
                                : phrase.first < phrase.last ? 2
                                                             : 1;
            topic.weight += kind * (is_subject ? 1.3 : 1) * (tangible ? 1 : 0.6) * (head.tag == Tag::code ? 0.7 : 1);
        }
    }
    std::stable_sort(topics.begin(), topics.end(), [](const Topic& a, const Topic& b) { return a.weight > b.weight; });
    return topics;
}

std::vector<Topic> rank_topics(const Strings& sentences) {
    std::vector<Parsed> parsed;
    parsed.reserve(sentences.size());
    std::vector<const Parsed*> pointers;
    pointers.reserve(sentences.size());
    for (const auto& sentence : sentences) pointers.push_back(&parsed.emplace_back(parse_sentence(sentence)));
    return rank_topics(pointers);
}

Strings tags_from(const std::vector<Topic>& topics) {
    Strings tags;
    for (const auto& topic : topics)
        if (topic.phrase.is_name && topic.phrase.specific &&
            std::none_of(topic.phrase.text.begin(), topic.phrase.text.end(), is_digit) &&
            topic.weight * 3 >= topics.front().weight)
            tags.push_back(topic.phrase.text);
    return tags;
}

std::string name_of_problem(const Parsed& sentence) {
    constexpr std::size_t name_bytes = 60;
    static const Pattern rest{R"((?i)(?:[,;:(，：]| - | (?:because|since|but|and|so|although)\b).*|[.!。！]+$)"};
    static const Pattern frame{
        R"((?i)^(?:the|an?|my|our) |`|, (?:the|an?|my|our) [^,]{1,40},)"};  // the last is an apposition
    static const Pattern dangling{
        R"((?i)(?: (?:the|an?|of|in|on|at|to|for|with|from|by|as|about|when|above|is|are))+$)"};
    const auto words =
        frame.replace(sentence.text.substr(sentence.verb ? sentence.words[sentence.subject_begin].begin : 0), "");
    const auto name = rest.replace(words, "");
    return as_title(
        dangling.replace(trim(split_by_size(name.size() < 12 ? sentence.text : name, name_bytes).front()), ""));
}

}  // namespace reme
