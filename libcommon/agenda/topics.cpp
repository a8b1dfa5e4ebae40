#include "agenda/topics.hpp"

#include "agenda/interests_file.hpp"
#include "base/files.hpp"
#include "base/yaml.hpp"

namespace reme {
namespace {

// A box that is still unticked is evidence of its own, but not for ever.
constexpr int task_days = 90;

constexpr std::string_view how_names[] = {"settled", "done", "dismissed"};

Value stored_record(const Interest& topic) {
    Value record = interest_record(topic);
    if (!topic.card.opener.empty()) record.set("card", card_record(topic.card));
    return record;
}

Value read_state(const Workspace& workspace) {
    const auto path = topics_path(workspace);
    try {
        Value state = parse_yaml(workspace.read_text(path).value_or(""), path);
        if (!state.is_null() && !state.is_map()) throw Error{"{}: must be a map", path};
        for (const char* key : {"open_topics", "resolved"})
            if (!state[key].is_null() && !state[key].is_list()) throw Error{"{}: {} must be a list", path, key};
        return state;
    } catch (const Error& error) {
        throw Error{"{}; mend it, or move it away to start again from the interests files", error.what()};
    }
}

ClosedTopic read_closed(Value record, Date day) {
    for (const char* key : {"title", "reason"})
        if (one_line(record[key].text()).empty()) record.set(key, "-");
    ClosedTopic closed{*read_interest(record, day),
                       Date::parse(record["resolved_at"].text().substr(0, 10)).value_or(day)};
    for (const auto how : {ClosedTopic::How::done, ClosedTopic::How::dismissed})
        if (record["how"].text() == how_names[static_cast<std::size_t>(how)]) closed.how = how;
    return closed;
}

// The newest record wins, with the earliest first sighting.
void take_from_files(const Workspace& workspace, Date first, Date last, Topics& topics) {
    for (Date day = first; day <= last; day = day + 1) {
        try {
            for (auto& topic : read_interests(workspace, day).value_or(InterestsFile{}).topics) {
                Interest* known = topics.find(topic.id);
                if (known == nullptr && !topics.is_closed(topic.id)) topics.open.push_back(topic);
                if (known == nullptr || topic.last_evidence_at <= known->last_evidence_at) continue;
                topic.first_seen = std::min(topic.first_seen, known->first_seen);
                topic.snoozed_until = known->snoozed_until;
                *known = std::move(topic);
            }
        } catch (const Error&) {
            continue;  // whoever reads or refreshes that day is told
        }
    }
}

}  // namespace

Interest* Topics::find(std::string_view id) {
    const auto found = std::find_if(open.begin(), open.end(), [&](const Interest& topic) { return topic.id == id; });
    return found == open.end() ? nullptr : &*found;
}

bool Topics::is_closed(std::string_view id) const {
    return std::any_of(closed.begin(), closed.end(), [&](const ClosedTopic& one) { return one.topic.id == id; });
}

void Topics::close(const std::string& id, Date day, ClosedTopic::How how) {
    Interest* topic = find(id);
    if (topic == nullptr) return;
    closed.push_back({*topic, day, how});
    open.erase(open.begin() + (topic - open.data()));
}

void Topics::expire(Date day) {
    std::erase_if(open, [&](const Interest& topic) {
        const Date last = std::max(
            {topic.last_evidence_at, topic.due ? topic.due->last : Date{}, topic.snoozed_until.value_or(Date{})});
        return day > last + (topic.shape == Interest::Shape::task ? task_days : carry_forward_days);
    });
    std::erase_if(closed, [&](const ClosedTopic& one) {
        return one.how == ClosedTopic::How::settled && day > one.day + 2 * carry_forward_days;
    });
}

std::string topics_path(const Workspace& workspace) { return workspace.folders.daily + "/_proactive.yaml"; }

Topics load_topics(const Workspace& workspace, Date day) {
    const Value state = read_state(workspace);
    Topics topics{.refreshed = Date::parse(state["refreshed"].text())};
    for (const auto& record : state["open_topics"].items())
        if (auto topic = read_interest(record, day)) topics.open.push_back(std::move(*topic));
    for (const auto& record : state["resolved"].items())
        if (record.is_map()) topics.closed.push_back(read_closed(record, day));
    take_from_files(workspace, std::max(day - carry_forward_days, topics.refreshed.value_or(Date{}) + 1), day, topics);
    return topics;
}

void save_topics(const Workspace& workspace, const Topics& topics) {
    const auto closed_record = [](const ClosedTopic& one) {
        Value record = stored_record(one.topic);
        record.set("resolved_at", one.day.text());
        record.set("how", how_names[static_cast<std::size_t>(one.how)]);
        return record;
    };
    const auto text =
        to_yaml_document(Value::map({{"version", 1},
                                     {"refreshed", topics.refreshed ? Value{topics.refreshed->text()} : Value{}},
                                     {"open_topics", Value::list_of(topics.open, stored_record)},
                                     {"resolved", Value::list_of(topics.closed, closed_record)}}));
    const auto old = workspace.read_text(topics_path(workspace));
    if (old ? *old != text : !topics.open.empty() || !topics.closed.empty())
        workspace.write_text(topics_path(workspace), text);
}

std::vector<std::pair<std::string, std::string>> erase_topics(const Workspace& workspace, const TopicTest& test,
                                                              bool for_real) {
    Strings paths{topics_path(workspace)};
    for (const auto& name : list_folder(workspace.file(workspace.folders.daily)))
        if (const auto day = Date::parse(name)) paths.push_back(interests_path(workspace, *day));
    std::vector<std::pair<std::string, std::string>> erased;
    for (const auto& path : paths) {
        Value file;
        try {
            file = parse_yaml(workspace.read_text(path).value_or(""), path);
        } catch (const Error&) {
            continue;  // it is then named among the files that hold the words
        }
        Strings ids;
        for (const char* key : {"open_topics", "resolved", "topics", "agenda", "suppressed"}) {
            Value list = file[key];
            const auto count = std::erase_if(list.items(), [&](const Value& record) {
                const bool follows = !record["topic_id"].text().empty() && has(ids, record["topic_id"].text());
                if (follows || !test(record)) return follows;
                ids.push_back(record["id"].text());
                erased.emplace_back(path, record["title"].text());
                return true;
            });
            if (count > 0) file.set(key, list);
        }
        if (for_real && !ids.empty()) workspace.write_text(path, to_yaml_document(file));
    }
    return erased;
}

}  // namespace reme
