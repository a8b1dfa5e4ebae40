#include "grammar/topics.hpp"

#include <map>

#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"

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
    const Words& words = sentence.words;
    const std::string_view space = is_chinese(sentence.text) ? "" : " ";
    const auto between = [&](std::size_t first, std::size_t last) {
        return sentence.text.substr(words[first].begin, words[last].end - words[first].begin);
    };
    // The shortest run of words that is the cue.
    for (std::size_t last = 0; last < words.size(); ++last) {
        for (std::size_t length = 1; length <= std::min<std::size_t>(3, last + 1); ++length) {
            const std::size_t first = last + 1 - length;
            if (!has_cue(between(first, last), Cue::problem)) continue;
            const auto subjects = sentence.subject_phrases();
            const Phrase* thing = subjects.empty() || subjects[0].first >= first ? nullptr : subjects.data();
            for (const auto& phrase : sentence.phrases)
                if (thing == nullptr && phrase.specific && (phrase.last < first || phrase.first > last))
                    thing = &phrase;
            if (thing == nullptr) return {};
            if (thing->first < first && thing->last >= last) return as_title(thing->text);
            const bool dangling = words[last].text.ends_with("在") || words[last].text.ends_with("是");
            const auto trouble = between(first, dangling && last + 1 < words.size() ? last + 1 : last);
            return as_title(std::string{thing->text}.append(space).append(trouble));
        }
    }
    return {};
}

std::string name_of_method(const Parsed& sentence, const std::string& fallback) {
    static const Pattern goal{
        R"((?i)^(?:to |(?:the )?\w+ (?:to|for) |my |our |the )?(.{3,50}?)(?: is| are|是|如下)?(?:[,:，：]|\.$))"};
    const auto found = goal.find(sentence.text);
    return found.empty() ? fallback : as_title(replace_all(found[1], "`", ""));
}

}  // namespace reme
