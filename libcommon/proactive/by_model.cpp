#include "proactive/findings.hpp"
#include "proactive/prompts.hpp"
#include "secrets/redaction.hpp"
#include "statements/statement.hpp"
#include "text/deadline.hpp"

namespace reme {
namespace {

constexpr std::size_t max_topics_shown = 40;
constexpr double min_confidence = 0.3;

Value note_record(const DayNote& note) {
    Strings lines;
    for (const auto& jotting : note.jottings)
        lines.push_back(note.from_document ? jotting.text : jotting.speaker + ": " + jotting.text);
    return Value::map({{"path", note.path},
                       {"date", fmt::format("{} ({})", note.day.text(), note.day.weekday_name())},
                       {"is_document", note.from_document},
                       {"lines", lines}});
}

Value input_for(const std::vector<DayNote>& notes, const Topics& topics, const std::string& profile, Date today) {
    auto open = topics.open;
    std::stable_sort(open.begin(), open.end(),
                     [](const auto& a, const auto& b) { return a.last_evidence_at > b.last_evidence_at; });
    open.resize(std::min(open.size(), max_topics_shown));
    Strings closed;
    for (auto one = topics.closed.rbegin(); one != topics.closed.rend() && closed.size() < max_topics_shown; ++one)
        if (one->how == ClosedTopic::How::dismissed) closed.push_back(redact(one->topic.title));
    const auto topic_record = [](const Interest& topic) {
        return Value::map({{"id", topic.id},
                           {"title", redact(topic.title)},
                           {"due", topic.due ? Value{topic.due->last.text()} : Value{}}});
    };
    return Value::map({{"today", today.text()},
                       {"profile", profile},
                       {"open_topics", Value::list_of(open, topic_record)},
                       {"dismissed", closed},
                       {"notes", Value::list_of(notes, note_record)}});
}

// Throws if the notes do not bear it out.
Sighting finding_of(const Value& entry, const std::vector<DayNote>& notes, const Topics& topics) {
    const auto& quote = entry["quote"].text();
    const auto note =
        std::find_if(notes.begin(), notes.end(), [&](const DayNote& one) { return one.path == entry["path"].text(); });
    if (note == notes.end()) throw Error{"'{}' is not the path of one of the notes", entry["path"].text()};
    if (comparable(quote).size() < 4 ||
        !contains(comparable(join(note_record(*note)["lines"].texts(), " ")), comparable(quote)))
        throw Error{"{} does not have the quote \"{}\"", note->path, shorten(quote, 80)};

    Sighting finding{found_in(*note, quote, std::clamp(entry["confidence"].number().value_or(0.5), 0.0, 1.0)),
                     entry["status"].text() == "resolved"};
    Interest& topic = finding.topic;
    if (finding.ends_it && !note->from_document) topic.confidence = 1;
    const auto known = std::find_if(topics.open.begin(), topics.open.end(),
                                    [&](const Interest& one) { return one.id == entry["id"].text(); });
    if (known != topics.open.end()) topic.id = known->id;
    topic.title =
        shorten(entry["title"].text().empty() && !topic.id.empty() ? known->title : entry["title"].text(), 200);
    if (topic.title.empty()) throw Error{"a topic needs a title, or the id of an open one"};
    topic.reason = shorten(trim(entry["reason"].text()).empty() ? quote : entry["reason"].text(), 400);
    if (entry["kind"].text() == "interest_extend") topic.kind = Interest::Kind::interest_extend;
    topic.card = read_card(entry);
    if (topic.card.scenario == "answer_pending") topic.shape = Interest::Shape::question;
    // Code counts days better than a model does, and knows that "next month" is more than one.
    topic.due = deadline_in(quote, note->day);
    const auto due = Date::parse(entry["due"].text());
    if (!due || !topic.due) topic.due = due ? std::optional{Period{*due, *due}} : std::nullopt;
    return finding;
}

}  // namespace

std::vector<Sighting> find_by_model(const std::vector<DayNote>& notes, const Topics& topics, const std::string& profile,
                                    Date today, Model& model) {
    std::vector<Sighting> findings;
    bool may_repair = true;
    model.ask({"proactive", embedded::topics_txt, embedded::topics_json}, input_for(notes, topics, profile, today),
              [&](const Value& reply) {
                  findings.clear();
                  const Value clean = redact_texts(reply);
                  for (const auto& entry : clean["topics"].items()) {
                      try {
                          Sighting finding = finding_of(entry, notes, topics);
                          if (finding.ends_it || finding.topic.confidence >= min_confidence)
                              findings.push_back(std::move(finding));
                      } catch (const Error&) {
                          if (std::exchange(may_repair, false)) throw;
                      }
                  }
              });
    return findings;
}

}  // namespace reme
