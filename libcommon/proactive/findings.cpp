#include "proactive/findings.hpp"

#include <map>
#include <unordered_map>
#include "base/unicode.hpp"
#include "proactive/gist.hpp"
#include "secrets/redaction.hpp"
#include "text/sentences.hpp"

namespace reme {
namespace {

constexpr std::size_t max_paths = 8;
constexpr std::size_t quote_bytes = 240;  // a box is known again by its quote
constexpr double document_confidence = 0.4;

struct Title {
    std::string id;
    Gist gist;
};

// Each finding is compared with every topic, so a title is worked out once.
const Title& title_of_topic(const Interest& topic) {
    constexpr std::size_t most = 20000;
    thread_local std::unordered_map<std::string, Title> known;
    if (const auto found = known.find(topic.title); found != known.end()) return found->second;
    if (known.size() == most) known.clear();
    return known.emplace(topic.title, Title{interest_id(topic.title), Gist{topic.title}}).first->second;
}

bool is_about(const Interest& known, const Sighting& finding, const std::string& title_id, const Gist& gist) {
    const Interest& found = finding.topic;
    if (!found.id.empty()) return known.id == found.id;
    if (!known.project.empty() && !found.project.empty() && known.project != found.project) return false;
    const Title& title = title_of_topic(known);
    if (title.id == title_id) return true;
    return known.kind == found.kind && (finding.rivals == nullptr || !finding.rivals->contains(known.quote)) &&
           gist.is_same(title.gist);
}

void renew(Interest& known, const Interest& found) {
    for (const auto& path : found.paths) {
        std::erase(known.paths, path);
        known.paths.insert(found.last_evidence_at < known.last_evidence_at ? known.paths.begin() : known.paths.end(),
                           path);
    }
    while (known.paths.size() > max_paths) known.paths.erase(known.paths.begin());
    known.first_seen = std::min(known.first_seen, found.first_seen);
    if (found.last_evidence_at < known.last_evidence_at) return;
    Interest fresh = found;
    fresh.id = known.id;
    fresh.first_seen = known.first_seen;
    fresh.paths = known.paths;
    fresh.snoozed_until = known.snoozed_until;
    if (!fresh.due) fresh.due = known.due;
    if (fresh.due && !found.due) fresh.confidence = std::max(fresh.confidence, known.confidence);
    if (known.shape == Interest::Shape::task && found.shape != Interest::Shape::task) {  // its box still decides
        fresh.shape = known.shape;
        fresh.quote = known.quote;
        fresh.evidence = known.evidence;
    }
    known = std::move(fresh);
}

Interest topic_for(const LooseEnd& end, const DayNote& note, const std::string& quote) {
    using Kind = LooseEnd::Kind;
    const bool is_firm = end.due || end.kind == Kind::task || end.kind == Kind::promise;
    Interest topic = found_in(note, quote, is_firm ? 0.9 : 0.7);
    topic.title = end.title;
    topic.due = end.due;
    topic.shape = end.kind == Kind::task       ? Interest::Shape::task
                  : end.kind == Kind::question ? Interest::Shape::question
                                               : Interest::Shape::other;
    const auto day = note.day.text();
    if (note.from_document)
        topic.reason = is_chinese(quote) ? fmt::format("{} 的文档里列出的任务", day)
                                         : fmt::format("A task in a document of {}", day);
    else if (is_chinese(quote))
        topic.reason = end.kind == Kind::task ? fmt::format("{} 记下的任务，还没有勾选", day)
                                              : fmt::format("{}：“{}”", day, topic.quote);
    else
        topic.reason = end.kind == Kind::task ? fmt::format("A task of {}, not ticked yet", day)
                                              : fmt::format("On {}: \"{}\"", day, topic.quote);
    return topic;
}

void settle_with(const std::string& sentence, const DayNote& note, bool is_ticked, Topics& topics) {
    Strings ended;
    for (const auto& topic : topics.open) {
        const bool elsewhere = !topic.project.empty() && !note.project.empty() && topic.project != note.project;
        if (topic.kind != Interest::Kind::follow_up || elsewhere || note.day < topic.last_evidence_at) continue;
        const Gist& gist = title_of_topic(topic).gist;
        if (is_ticked ? topic.evidence != note.path && gist.is_same(Gist{task_from(sentence, note.day).title})
            : topic.shape == Interest::Shape::question ? gist.is_answered_by(sentence)
                                                       : !note.from_document && gist.is_ended_by(sentence))
            ended.push_back(topic.id);
    }
    for (const auto& id : ended) {
        topics.find(id)->evidence = note.path;
        topics.close(id, note.day, ClosedTopic::How::settled);
    }
}

}  // namespace

Interest found_in(const DayNote& note, const std::string& quote, double confidence) {
    return {.confidence = note.from_document ? std::min(confidence, document_confidence) : confidence,
            .first_seen = note.day,
            .last_evidence_at = note.day,
            .evidence = note.path,
            .paths = {note.path},
            .quote = shorten(quote, quote_bytes),
            .project = note.project};
}

void take_finding(const Sighting& finding, Topics& topics) {
    const Interest& found = finding.topic;
    const auto title_id = interest_id(found.title);
    const Gist gist{found.title};
    const auto is_outranked_by = [&](const Interest& known) {
        return found.confidence <= document_confidence && known.confidence > document_confidence;
    };
    for (auto& known : topics.open) {
        if (!is_about(known, finding, title_id, gist)) continue;
        if (is_outranked_by(known) && !(finding.ends_it && known.shape == Interest::Shape::question)) return;
        if (!finding.ends_it) return renew(known, found);
        if (found.last_evidence_at < known.last_evidence_at) return;
        known.evidence = found.evidence;
        return topics.close(std::string{known.id}, found.last_evidence_at, ClosedTopic::How::settled);
    }
    if (finding.ends_it) return;
    for (auto closed = topics.closed.begin(); closed != topics.closed.end(); ++closed) {
        const Interest& old = closed->topic;
        const bool same_words = has(old.paths, found.evidence) && !old.quote.empty() && !found.quote.empty() &&
                                found.shape != Interest::Shape::task &&
                                (contains(old.quote, found.quote) || contains(found.quote, old.quote));
        if (!same_words && !is_about(old, finding, title_id, gist)) continue;
        if (is_outranked_by(old)) return;
        const bool by_user = closed->how != ClosedTopic::How::settled;
        if (closed->how == ClosedTopic::How::dismissed ||
            found.last_evidence_at < closed->day + (by_user || found.quote == closed->topic.quote ? 1 : 0) ||
            (found.kind == Interest::Kind::interest_extend && found.first_seen <= closed->day))
            return;
        closed->topic.due.reset();
        renew(topics.open.emplace_back(closed->topic), found);
        topics.closed.erase(closed);
        return;
    }
    Interest fresh = found;
    fresh.id = title_id;
    if (topics.find(fresh.id) != nullptr || topics.is_closed(fresh.id))
        fresh.id = interest_id(found.title + found.project + found.first_seen.text());
    topics.open.push_back(std::move(fresh));
}

void follow_boxes(const std::vector<DayNote>& notes, Topics& topics, Date today) {
    for (const auto& note : notes) {
        std::unordered_set<std::string> boxes;
        for (const auto& jotting : note.jottings)
            if (jotting.box != Jotting::Box::none) boxes.insert(shorten(jotting.text, quote_bytes));
        for (const auto& jotting : note.jottings) {
            if (!jotting.is_new || bare_letters(jotting.text).empty() || jotting.occasion == Occasion::assistant)
                continue;
            if (jotting.box == Jotting::Box::open)
                take_finding({topic_for(task_from(jotting.text, note.day), note, jotting.text), false, &boxes}, topics);
            if (jotting.box == Jotting::Box::ticked && !note.from_document)
                settle_with(jotting.text, note, true, topics);
        }
    }
    std::multimap<std::string, const DayNote*> unticked;
    for (const auto& note : notes)
        for (const auto& jotting : note.jottings)
            if (jotting.box == Jotting::Box::open) unticked.emplace(shorten(jotting.text, quote_bytes), &note);
    Strings ended;
    for (auto& topic : topics.open) {
        if (topic.shape != Interest::Shape::task || topic.last_evidence_at > today) continue;
        const auto [first, last] = unticked.equal_range(topic.quote);
        const auto box = std::find_if(first, last, [&](const auto& one) {
            return topic.evidence == one.second->path || contains(topic.evidence, one.second->day.text());
        });
        if (box == last) ended.push_back(topic.id);
        if (box == last || has(topic.paths, box->second->path)) continue;
        std::replace(topic.paths.begin(), topic.paths.end(), topic.evidence, box->second->path);
        topic.evidence = box->second->path;
    }
    for (const auto& id : ended) topics.close(id, today, ClosedTopic::How::settled);
}

void follow_extractively(const std::vector<DayNote>& notes, Topics& topics) {
    for (const auto& note : notes) {
        for (const auto& jotting : note.is_among_people ? std::vector<Jotting>{} : note.jottings) {
            if (!jotting.is_new || jotting.box != Jotting::Box::none) continue;
            for (const auto& sentence : split_sentences(jotting.text)) {
                const auto end =
                    note.from_document ? std::nullopt : loose_end_in(sentence.text, note.day, jotting.occasion);
                if (!end) settle_with(sentence.text, note, false, topics);
                if (end && !contains(end->title, redacted_mark))
                    take_finding({topic_for(*end, note, sentence.text)}, topics);
            }
        }
    }
}

}  // namespace reme
