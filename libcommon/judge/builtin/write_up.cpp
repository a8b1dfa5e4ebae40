#include "judge/builtin/built_in_judge.hpp"

#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "grammar/cues.hpp"
#include "grammar/loose_ends.hpp"
#include "grammar/topics.hpp"
#include "text/sentences.hpp"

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

// Requests, questions and errands say nothing that lasts, but the agenda is made of them.
void add_loose_ends(const WriteUpRequest& request, std::vector<Remark>& remarks) {
    static const Pattern box{R"((?m)^\s*[-*] (\[[ xX]\] .+)$)"};
    for (std::size_t i = 0; i < request.messages.size() && !request.among_people; ++i) {
        const Message& message = request.messages[i];
        const std::size_t turn = request.earlier.size() + i;
        const bool by_user = message.speaker.role == Role::user;
        const auto occasion = !by_user                  ? Occasion::assistant
                              : message.project.empty() ? Occasion::conversation
                                                        : Occasion::work;
        const auto keep = [&](std::string_view text, Remark::Kind kind) {
            const auto is_part = [&](const Remark& remark) {
                return remark.turn == turn && contains(fold(text), fold(remark.sentence.text));
            };
            if (kind == Remark::Kind::step) std::erase_if(remarks, is_part);
            if (std::any_of(remarks.begin(), remarks.end(), is_part)) return;
            const auto after =
                std::find_if(remarks.begin(), remarks.end(), [&](const Remark& remark) { return remark.turn > turn; });
            remarks.insert(after, {turn, kind, parse_sentence(std::string{text})});
        };
        for (const auto& sentence : split_sentences(box.replace(message.text, "")))
            if (loose_end_in(sentence.text, request.day, occasion) || (by_user && reports_ending(sentence.text)))
                keep(without_opener(sentence.text), Remark::Kind::detail);
        for (const auto& found : by_user ? box.find_all(message.text) : std::vector<Pattern::Groups>{})
            keep(found[1], Remark::Kind::step);
    }
}

}  // namespace

// A line for each message, and a name after what they are about.
WriteUp BuiltInJudge::write_up(const WriteUpRequest& request) {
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
    add_loose_ends(request, remarks);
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
