#include "memory/extractive.hpp"

#include "base/unicode.hpp"
#include "language/topics.hpp"

namespace reme {
namespace {

constexpr std::size_t max_description_bytes = 160;

// Closed, so that the sentences of a line can be told apart again.
std::string as_sentence(std::string text) {
    for (const char* mark : {".", "!", "?", "。", "！", "？", ".\"", ".”", "。”"})
        if (text.ends_with(mark)) return text;
    if (text.ends_with(':') || text.ends_with(',')) text.pop_back();
    return text + (is_chinese(text) ? "。" : ".");
}

std::string name_for(const std::vector<Remark>& remarks, const std::vector<Topic>& topics) {
    for (const auto& remark : remarks)
        if (remark.kind == Remark::Kind::problem)
            if (auto name = name_of_problem(remark.sentence); !name.empty()) return name;
    if (topics.empty()) return shorten(remarks.front().sentence.text, 40);
    auto name = as_title(topics[0].phrase.text);
    if (topics.size() < 2 || (!topics[1].phrase.is_name && topics[1].phrase.first == topics[1].phrase.last) ||
        name.size() + topics[1].phrase.text.size() > 44 || contains(topics[0].phrase.key, topics[1].phrase.key) ||
        contains(topics[1].phrase.key, topics[0].phrase.key))
        return name;
    auto second = topics[1].phrase.text;
    if (!topics[1].phrase.is_name && topics[1].phrase.first == 0) second = ascii_lower(second);
    return name + (is_chinese(remarks.front().sentence.text) ? "、" : " and ") + second;
}

// The first sentence that lasts and names the main topic, else the first that lasts, else the first.
std::string description_for(const std::vector<Remark>& remarks, const std::vector<Topic>& topics) {
    const auto merit = [&](const Remark& remark) {
        const bool on_topic = !topics.empty() && contains(remark.sentence.text, topics[0].phrase.text);
        return remark.kind == Remark::Kind::problem ? 4 : 2 * remark.lasts() + on_topic;
    };
    const auto best = std::max_element(remarks.begin(), remarks.end(),
                                       [&](const auto& a, const auto& b) { return merit(a) < merit(b); });
    return shorten(best->sentence.text, max_description_bytes);
}

}  // namespace

WriteUp write_up_extractively(const WriteUpRequest& request) {
    std::vector<Turn> turns;
    Strings speakers;
    for (const auto messages : {request.earlier, request.messages}) {
        for (const auto& message : messages) {
            turns.push_back(
                {message.text, message.speaker.name, message.speaker.role == Role::assistant, request.among_people});
            add_once(speakers, message.speaker.name);
        }
    }
    auto remarks = read_turns(turns);
    std::erase_if(remarks, [&](const Remark& remark) { return remark.turn < request.earlier.size(); });
    const auto says_something = [](const Remark& remark) { return remark.kind != Remark::Kind::verdict; };
    if (remarks.empty() || (request.note_name.empty() && std::none_of(remarks.begin(), remarks.end(), says_something)))
        return {};

    WriteUp write_up;
    std::vector<const Parsed*> sentences;
    for (std::size_t i = 0; i < remarks.size(); ++i) {
        const Remark& remark = remarks[i];
        sentences.insert(sentences.end(), remark.lasts() ? 3 : 1, &remark.sentence);
        auto text = as_sentence(remark.sentence.text);
        if (i > 0 && remarks[i - 1].turn == remark.turn && remark.kind != Remark::Kind::step)
            write_up.lines.back().text.append(write_up.lines.back().text.ends_with("。") ? "" : " ").append(text);
        else
            write_up.lines.push_back({request.messages[remark.turn - request.earlier.size()].speaker, std::move(text)});
    }

    auto topics = rank_topics(sentences);
    std::erase_if(topics, [&](const Topic& topic) {
        return std::any_of(speakers.begin(), speakers.end(),
                           [&](const auto& name) { return name.starts_with(topic.phrase.text); });
    });
    write_up.name = name_for(remarks, topics);
    if (request.note_description.empty()) write_up.description = description_for(remarks, topics);
    write_up.tags = request.among_people ? speakers : tags_from(topics);
    return write_up;
}

}  // namespace reme
