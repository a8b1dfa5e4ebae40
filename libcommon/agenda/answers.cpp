#include "agenda/answers.hpp"

#include "agenda/interests_file.hpp"
#include "text/deadline.hpp"
#include "text/tokens.hpp"
#include "workspace/state.hpp"

namespace reme {
namespace {

constexpr int usual_snooze_days = 7;
constexpr std::size_t min_id_digits = 4;

std::vector<Interest> named_in(std::vector<Interest> topics, std::string_view name) {
    const Strings words = content_terms_of(name);
    const std::function<bool(const Interest&)> tests[] = {
        [&](const Interest& topic) {
            return topic.id == name || (name.size() >= min_id_digits && topic.id.starts_with(name));
        },
        [&](const Interest& topic) { return interest_id(topic.title) == interest_id(name); },
        [&](const Interest& topic) {
            const Strings own = content_terms_of(topic.title);
            return !words.empty() && std::includes(own.begin(), own.end(), words.begin(), words.end());
        }};
    for (const auto& test : tests) {
        if (std::none_of(topics.begin(), topics.end(), test)) continue;
        std::erase_if(topics, std::not_fn(test));
        return topics;
    }
    return {};
}

// One that was closed already can be answered again.
Interest& open_topic_named(Topics& topics, std::string_view name, Answer answer) {
    std::vector<Interest> closed;
    closed.reserve(topics.closed.size());
    for (const auto& one : topics.closed) closed.push_back(one.topic);
    auto found = named_in(answer == Answer::reopen ? closed : topics.open, name);
    if (found.empty()) found = named_in(answer == Answer::reopen ? topics.open : closed, name);
    if (found.empty()) throw Error{"there is no topic '{}'; see reme-proactive --all", shorten(name, 60)};
    if (found.size() > 1)
        throw Error{"'{}' could be {} ({}) or {} ({}); give the id",
                    shorten(name, 60),
                    found[0].id,
                    found[0].title,
                    found[1].id,
                    found[1].title};
    std::erase_if(topics.closed, [&](const ClosedTopic& one) { return one.topic.id == found[0].id; });
    Interest* open = topics.find(found[0].id);
    return open != nullptr ? *open : topics.open.emplace_back(found[0]);
}

}  // namespace

Date snooze_day(std::string_view text, Date today) {
    if (trim(text).empty()) return today + usual_snooze_days;
    std::optional<Date> day = Date::parse(text);
    if (const auto count = parse_integer(text); count && *count > -10000 && *count < 10000)
        day = today + static_cast<int>(*count);
    for (const Date from : {today, today + 1})  // on a Friday, "friday" is the next
        if (const auto period = deadline_in(text, from);
            period && (!day || (day == today && !contains(text, "to") && is_alpha(text[0]))))
            day = period->first;
    if (day <= today)
        throw Error{"'{}' is not a day ahead; give a date, a number of days, or words such as \"next week\"",
                    shorten(text, 40)};
    return *day;
}

Interest answer_topic(const Workspace& workspace, const Clock& clock, std::string_view name, Answer answer, Date until,
                      const Warn& warn) {
    const Lock lock = State{workspace}.lock_notes();
    const Date today = clock.today();
    Topics topics = load_topics(workspace, today);
    Interest& open = open_topic_named(topics, trim(name), answer);
    open.snoozed_until = answer == Answer::snooze   ? std::optional{until}
                         : answer == Answer::reopen ? std::optional{today}
                                                    : std::nullopt;
    Interest topic = open;
    if (answer == Answer::done) topics.close(topic.id, today, ClosedTopic::How::done);
    if (answer == Answer::dismiss) topics.close(topic.id, today, ClosedTopic::How::dismissed);
    topics.expire(today);
    save_topics(workspace, topics);
    if (workspace.has_file(interests_path(workspace, today)))
        write_interests(workspace, make_agenda(topics.open, today), clock, warn);
    return topic;
}

std::string describe(const Interest& topic, Answer answer) {
    if (answer == Answer::snooze) return fmt::format("snoozed until {}: {}", topic.snoozed_until->text(), topic.title);
    return fmt::format("{}: {}",
                       answer == Answer::done      ? "done"
                       : answer == Answer::dismiss ? "dismissed"
                                                   : "open again",
                       topic.title);
}

}  // namespace reme
