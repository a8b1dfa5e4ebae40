#include "judge/builtin/built_in_judge.hpp"

#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "dialog/voices.hpp"
#include "grammar/topics.hpp"
#include "remarks/loose_ends.hpp"
#include "remarks/trimming.hpp"

namespace reme {
namespace {

constexpr std::size_t max_description_bytes = 160;

std::string name_for(const std::vector<Remark>& remarks, const std::vector<Topic>& topics) {
    for (const auto& remark : remarks)
        if (remark.episode > 0 && remark.label == Label::problem) return name_of_problem(remark.sentence);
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
        return remark.label == Label::problem ? 4 : 2 * remark.lasts() + on_topic;
    };
    const auto best = std::max_element(remarks.begin(), remarks.end(),
                                       [&](const auto& a, const auto& b) { return merit(a) < merit(b); });
    return shorten(best->sentence.text, max_description_bytes);
}

// Of a plan or a page, what it calls itself.
std::string title_in(std::string_view text) {
    static const Pattern heading{R"((?m)^#{1,2} +(?:Plan: )?(.{8,120})$)"};
    const auto found = heading.find(text);
    return found.empty() ? "" : std::string{trim(found[1])};
}

// What the agenda is made of says nothing that lasts, and is kept all the same.
void keep_loose_ends(const WriteUpRequest& request, const std::vector<Turn>& turns, std::vector<Remark>& remarks) {
    static const Pattern box{R"((?m)^\s*[-*] (\[[ xX]\] (.+))$)"};
    for (auto& remark : remarks) {
        const auto occasion = turns[remark.turn].setting == Setting::work ? Occasion::work : Occasion::conversation;
        if (remark.worth == Remark::Worth::none && !remark.is_supposed &&
            loose_end_in(remark.sentence.text, remark.odds, request.day, occasion))
            remark.worth = Remark::Worth::day;
    }
    for (std::size_t turn = 0; turn < turns.size(); ++turn) {
        if (turns[turn].setting == Setting::reply || request.among_people) continue;
        for (const auto& found : box.find_all(turns[turn].text)) {
            std::erase_if(remarks, [&](const Remark& remark) {
                return remark.turn == turn && contains(fold(found[2]), fold(remark.sentence.text));
            });
            remarks.push_back(
                {.turn = turn, .sentence = parse_sentence(std::string{found[1]}), .worth = Remark::Worth::day});
        }
    }
}

// Of the assistant's turns, the last before the user speaks again. A fix that the user turned down is left out.
void add_replies(const std::vector<Turn>& turns, std::size_t first, std::vector<Remark>& remarks) {
    const auto said_in = [&](std::size_t from, std::size_t to) {
        return std::span<const Remark>{std::ranges::lower_bound(remarks, from, {}, &Remark::turn),
                                       std::ranges::lower_bound(remarks, to, {}, &Remark::turn)};
    };
    const auto is_in = [&](std::size_t from, std::size_t to, const auto& test) {
        return std::ranges::any_of(said_in(from, to), test);
    };
    std::vector<Remark> added;
    for (std::size_t turn = first, asked = 0; turn < turns.size(); ++turn) {
        if (turns[turn].setting != Setting::reply) {
            asked = turn;
            continue;
        }
        if (turn + 1 < turns.size() && turns[turn + 1].setting == Setting::reply) continue;
        const bool is_troubled = is_in(asked, turn, [](const Remark& said) {
            return said.odds.of(Label::problem) + said.odds.of(Label::fails) >= 0.25;
        });
        const bool is_turned_down =
            turns_down(said_in(turn + 1, turn + 2)) ||
            is_in(turn + 2, turn + 3, [](const Remark& said) { return said.label == Label::fix; });
        for (auto& remark : gist_of_reply(turns, turn, is_troubled))
            if (!(is_turned_down && remark.label == Label::fix) && !is_in(turn, turn + 1, [&](const Remark& known) {
                    return known.sentence.text == remark.sentence.text;
                }))
                added.push_back(std::move(remark));
    }
    std::ranges::move(added, std::back_inserter(remarks));
}

}  // namespace

// A line for each message, and a name after what they are about.
WriteUp BuiltInJudge::write_up(const WriteUpRequest& request) {
    std::vector<Message> messages{request.earlier.begin(), request.earlier.end()};
    messages.insert(messages.end(), request.messages.begin(), request.messages.end());
    Strings speakers;
    for (const auto& message : messages) add_once(speakers, message.speaker.name);
    const auto turns = turns_of(messages, request.among_people);
    auto remarks = read_turns(turns);
    add_replies(turns, request.earlier.size(), remarks);
    keep_loose_ends(request, turns, remarks);
    std::string title;
    for (std::size_t turn = request.earlier.size(); turn < turns.size(); ++turn) {
        const auto own = messages[turn].speaker.role == Role::pasted ? title_in(messages[turn].text) : "";
        if (!own.empty())
            remarks.push_back({.turn = turn, .sentence = parse_sentence(own), .worth = Remark::Worth::day});
        if (title.empty()) title = own;
    }
    std::erase_if(remarks, [&](const Remark& remark) {
        return remark.turn < request.earlier.size() || remark.worth == Remark::Worth::none;
    });
    std::ranges::stable_sort(remarks, {}, &Remark::turn);
    const auto is_verdict = [](const Remark& remark) {
        return remark.label == Label::works || remark.label == Label::fails;
    };
    if (remarks.empty() || (request.note_name.empty() && std::ranges::all_of(remarks, is_verdict))) return {};

    WriteUp write_up;
    std::vector<const Parsed*> sentences;
    for (std::size_t i = 0; i < remarks.size(); ++i) {
        const Remark& remark = remarks[i];
        sentences.insert(sentences.end(), remark.lasts() ? 3 : 1, &remark.sentence);
        auto text = as_sentence(remark.sentence.text);
        if (remark.lasts() && remark.episode == 0 &&
            (remark.label == Label::rule || (remark.label == Label::taste && !request.project.empty())))
            write_up.rules.push_back({text});
        if (i > 0 && remarks[i - 1].turn == remark.turn && !text.starts_with("[ ] ") &&
            !ascii_lower(text).starts_with("[x] "))
            write_up.lines.back().text.append(write_up.lines.back().text.ends_with("。") ? "" : " ").append(text);
        else
            write_up.lines.push_back({messages[remark.turn].speaker, std::move(text)});
    }

    auto topics = rank_topics(sentences);
    std::erase_if(topics, [&](const Topic& topic) {
        return std::any_of(speakers.begin(), speakers.end(),
                           [&](const auto& name) { return name.starts_with(topic.phrase.text); });
    });
    write_up.name = title.empty() ? name_for(remarks, topics) : title;
    if (request.note_description.empty()) write_up.description = description_for(remarks, topics);
    write_up.tags = request.among_people ? speakers : tags_from(topics);
    return write_up;
}

}  // namespace reme
