#include "agenda/agenda.hpp"

#include <fmt/core.h>
#include <tuple>
#include "base/unicode.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

constexpr int notice_days = 3;
constexpr double min_push_confidence = 0.5;

bool is_news(const Interest& topic, Date day) { return topic.last_evidence_at >= day || topic.snoozed_until == day; }

// Empty if nothing holds it back.
std::string hindrance(const Interest& topic, Date day) {
    if (topic.snoozed_until > day) return "Snoozed until " + topic.snoozed_until->text();
    if (topic.due && !is_due(topic, day) && !is_news(topic, day) && !topic.snoozed_until)
        return "Comes up again on " + (topic.due->first - notice_days).text();
    return {};
}

std::string merit_of(const Interest& topic, Date day) {
    if (is_due(topic, day)) return "It is " + due_text(topic, day);
    if (topic.snoozed_until == day) return "Its snooze has ended";
    if (topic.first_seen == day) return "It is new";
    return is_news(topic, day) ? "It came up again" : "Open since " + topic.first_seen.text();
}

Card with_templates(const Interest& topic) {
    Card card = topic.card;
    const bool asks = topic.shape == Interest::Shape::question;
    const bool extends = topic.kind == Interest::Kind::interest_extend;
    const bool chinese = is_chinese(topic.title);
    if (card.scenario.empty())
        card.scenario = extends     ? "explore_interest"
                        : asks      ? "answer_pending"
                        : topic.due ? "prepare_upcoming"
                                    : "resume_task";
    if (card.opener.empty())
        card.opener = (extends ? chinese ? "这个话题也许值得再看看：" : "This may be worth a closer look: "
                       : asks  ? chinese ? "这个问题还没有答案：" : "This is still unanswered: "
                       : chinese ? "这件事还没做完："
                                 : "This is still open: ") +
                      topic.title;
    if (card.next_action.empty())
        card.next_action = (extends || asks) && !topic.paths.empty()
                               ? (chinese ? "重读 " : "Reread ") + topic.paths.back()
                               : topic.title;
    if (card.delivery.empty()) card.delivery = topic.due ? "notification" : "in_conversation";
    return card;
}

}  // namespace

bool is_due(const Interest& topic, Date day) { return topic.due && topic.due->first <= day + notice_days; }

std::string due_text(const Interest& topic, Date day) {
    if (!topic.due) return {};
    const int left = topic.due->last.days - day.days;
    if (left < 0) return counted(static_cast<std::size_t>(-left), "day") + " overdue";
    if (left < 2) return left == 0 ? "due today" : "due tomorrow";
    if (topic.due->first < topic.due->last && topic.due->first > day)
        return fmt::format("due from {} to {}", topic.due->first.text(), topic.due->last.text());
    return fmt::format("due by {}, {}", topic.due->last.weekday_name(), topic.due->last.text());
}

Agenda make_agenda(const std::vector<Interest>& open, Date day, const AgendaRequest& request) {
    std::vector<Interest> topics = open;
    std::erase_if(topics, [&](const Interest& topic) {
        return topic.first_seen > day || topic.confidence < request.min_confidence ||
               (request.project && !topic.project.empty() && topic.project != request.project &&
                project_name(topic.project) != request.project);
    });
    // What falls due now comes before what has long been overdue, which would otherwise fill the list.
    const auto order = [&](const Interest& topic) {
        const int distance = is_due(topic, day) ? std::abs(topic.due->last.days - day.days) : 0;
        const int rank = is_due(topic, day) ? distance <= notice_days ? 0 : 2 : is_news(topic, day) ? 1 : 3;
        return std::tuple{!hindrance(topic, day).empty(), topic.kind,       rank, distance,
                          -topic.last_evidence_at.days,   -topic.confidence};
    };
    std::stable_sort(topics.begin(), topics.end(), [&](const auto& a, const auto& b) { return order(a) < order(b); });

    Agenda agenda{day};
    for (auto& topic : topics) {
        const auto held = hindrance(topic, day);
        if (!request.all && (!held.empty() || agenda.items.size() >= request.limit)) {
            agenda.suppressed.push_back({std::move(topic), held.empty() ? std::string{beyond_limit} : held});
            continue;
        }
        const bool presses =
            is_due(topic, day) && (topic.due->first + 1 >= day || std::abs(topic.due->last.days - day.days) <= 1);
        if (held.empty() && topic.confidence >= min_push_confidence && (is_news(topic, day) || presses))
            agenda.push = true;
        const auto why = held.empty() ? merit_of(topic, day) : held;
        agenda.items.push_back({std::move(topic), why});
    }
    return agenda;
}

Value agenda_record(const Agenda::Item& item) {
    Value record = Value::map({{"topic_id", item.topic.id}, {"title", item.topic.title}});
    record.merge(card_record(with_templates(item.topic)));
    record.set("linked_memory", item.topic.paths);
    record.set("order_reason", item.why);
    return record;
}

std::string format_item(const Agenda::Item& item, Date day) {
    constexpr std::size_t id_digits = 6;
    const Interest& topic = item.topic;
    auto when = topic.snoozed_until > day ? "snoozed until " + topic.snoozed_until->text() : due_text(topic, day);
    if (when.empty() && topic.kind == Interest::Kind::interest_extend) when = "an interest";
    auto text = fmt::format("{:{}}  {}{}\n", topic.id.substr(0, id_digits), id_digits, topic.title,
                            when.empty() ? "" : " (" + when + ")");
    for (const auto& line : {topic.reason, topic.card.next_action.empty() ? "" : "Next: " + topic.card.next_action,
                             topic.paths.empty() ? "" : topic.paths.back()})
        if (!line.empty()) text += fmt::format("{:{}}  {}\n", "", id_digits, shorten(line, 300));
    return text;
}

}  // namespace reme
