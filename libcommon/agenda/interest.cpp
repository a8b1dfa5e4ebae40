#include "agenda/interest.hpp"

#include "base/sha1.hpp"
#include "base/unicode.hpp"

namespace reme {
namespace {

constexpr std::string_view shape_names[] = {"", "task", "question"};

std::optional<Date> day_at(const Value& record, std::string_view key) {
    return Date::parse(record[key].text().substr(0, 10));
}

std::string one_of(const Value& value, const Strings& known) { return has(known, value.text()) ? value.text() : ""; }

}  // namespace

std::string interest_id(std::string_view title) { return sha1_of(bare_letters(title)).substr(0, 12); }

std::optional<Interest> read_interest(const Value& record, Date day) {
    Interest topic{one_line(record["id"].text()), one_line(record["title"].text()), one_line(record["reason"].text())};
    if (topic.title.empty() || topic.reason.empty()) return std::nullopt;
    if (topic.id.empty()) topic.id = interest_id(topic.title);
    if (record["kind"].text() != "follow_up") topic.kind = Interest::Kind::interest_extend;
    topic.confidence = std::clamp(record["confidence"].number().value_or(topic.confidence), 0.0, 1.0);
    topic.first_seen = day_at(record, "first_seen").value_or(day);
    topic.last_evidence_at = day_at(record, "last_evidence_at").value_or(topic.first_seen);
    topic.evidence = one_line(record["evidence"].text());
    topic.paths = record["paths"].texts();
    for (const auto shape : {Interest::Shape::task, Interest::Shape::question})
        if (record["shape"].text() == shape_names[static_cast<std::size_t>(shape)]) topic.shape = shape;
    topic.quote = record["quote"].text();
    topic.project = record["project"].text();
    if (const auto due = day_at(record, "due"))
        topic.due = Period{std::min(day_at(record, "due_from").value_or(*due), *due), *due};
    topic.snoozed_until = day_at(record, "snoozed_until");
    topic.card = read_card(record["card"]);
    return topic;
}

Card read_card(const Value& record) {
    Card card{
        one_of(record["scenario_type"], {"resume_task", "answer_pending", "explore_interest", "prepare_upcoming"}),
        shorten(record["opener"].text(), 600),
        shorten(record["next_action"].text(), 400),
        {},
        one_of(record["delivery"], {"in_conversation", "notification", "agenda_item"})};
    for (const auto& text : record["preconditions"].texts())
        if (card.preconditions.size() < 5) card.preconditions.push_back(shorten(text, 160));
    return card;
}

Value interest_record(const Interest& topic) {
    Value record = Value::map({{"id", topic.id},
                               {"title", topic.title},
                               {"reason", topic.reason},
                               {"kind", topic.kind == Interest::Kind::follow_up ? "follow_up" : "interest_extend"},
                               {"confidence", topic.confidence},
                               {"first_seen", topic.first_seen.text()},
                               {"last_evidence_at", topic.last_evidence_at.text()},
                               {"evidence", topic.evidence},
                               {"paths", topic.paths}});
    if (topic.due && topic.due->first < topic.due->last) record.set("due_from", topic.due->first.text());
    if (topic.due) record.set("due", topic.due->last.text());
    if (topic.snoozed_until) record.set("snoozed_until", topic.snoozed_until->text());
    if (!topic.project.empty()) record.set("project", topic.project);
    if (topic.shape != Interest::Shape::other) record.set("shape", shape_names[static_cast<std::size_t>(topic.shape)]);
    if (!topic.quote.empty()) record.set("quote", topic.quote);
    return record;
}

Value card_record(const Card& card) {
    return Value::map({{"scenario_type", card.scenario},
                       {"opener", card.opener},
                       {"next_action", card.next_action},
                       {"preconditions", card.preconditions},
                       {"delivery", card.delivery}});
}

}  // namespace reme
