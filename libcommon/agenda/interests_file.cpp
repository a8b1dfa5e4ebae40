#include "agenda/interests_file.hpp"

#include "agenda/topics.hpp"
#include "base/files.hpp"
#include "base/yaml.hpp"

namespace reme {
namespace {

std::string document_of(const Agenda& agenda, const std::string& generated_at) {
    Value topics = Value::list();
    for (const auto* items : {&agenda.items, &agenda.suppressed})
        for (const auto& item : *items) topics.push(interest_record(item.topic));
    const auto suppressed_record = [](const Agenda::Item& item) {
        return Value::map({{"topic_id", item.topic.id}, {"title", item.topic.title}, {"reason", item.why}});
    };
    return to_yaml_document(Value::map({{"version", 2},
                                        {"date", agenda.day.text()},
                                        {"generated_at", generated_at},
                                        {"push", agenda.push},
                                        {"topics", topics},
                                        {"agenda", Value::list_of(agenda.items, agenda_record)},
                                        {"suppressed", Value::list_of(agenda.suppressed, suppressed_record)}}));
}

// So that what a template gave is not taken for a model's own words.
bool is_template(const Value& entry, const Interest& topic) {
    return agenda_record({topic})["opener"].text() == entry["opener"].text();
}

}  // namespace

std::string interests_path(const Workspace& workspace, Date day) {
    return workspace.day_folder(day) + "/interests.yaml";
}

std::optional<InterestsFile> read_interests(const Workspace& workspace, Date day) {
    const auto path = interests_path(workspace, day);
    const auto text = workspace.read_text(path);
    if (!text) return std::nullopt;
    const Value stored = parse_yaml(*text, path);
    if (!stored.is_map() || (!stored["topics"].is_null() && !stored["topics"].is_list()))
        throw Error{"{}: must be a map with a list of topics", path};
    InterestsFile file{stored["generated_at"].text(), {}, *text};
    for (const auto& record : stored["topics"].items()) {
        auto topic = read_interest(record, day);
        if (!topic) continue;
        for (const auto& entry : stored["agenda"].items())
            if (entry["topic_id"].text() == topic->id && !is_template(entry, *topic)) topic->card = read_card(entry);
        file.topics.push_back(std::move(*topic));
    }
    return file;
}

void write_interests(const Workspace& workspace, const Agenda& agenda, const Clock& clock, const Warn& warn) {
    const auto path = interests_path(workspace, agenda.day);
    std::optional<InterestsFile> old;
    try {
        old = read_interests(workspace, agenda.day);
    } catch (const Error& error) {
        const auto aside =
            fmt::format("{}/interests.corrupt-{}.yaml", workspace.day_folder(agenda.day), clock.now().seconds);
        copy_file(workspace.file(path), workspace.file(aside));
        remove_file(workspace.file(path));
        warn(fmt::format("{}; it is kept as {}", error.what(), aside));
    }
    if (old ? old->text == document_of(agenda, old->generated_at) : agenda.items.empty() && agenda.suppressed.empty())
        return;
    workspace.write_text(path, document_of(agenda, clock.text(clock.now())));
}

Agenda read_agenda(const Workspace& workspace, Date day, Date today, const AgendaRequest& request) {
    Topics topics = load_topics(workspace, day);
    topics.expire(day);
    const bool has_state = topics.refreshed && day >= today;
    auto file = has_state ? std::nullopt : read_interests(workspace, day);
    if (!file || day >= today) return make_agenda(topics.open, day, request);
    std::erase_if(file->topics, [&](const Interest& topic) { return topics.is_closed(topic.id); });
    return make_agenda(file->topics, day, request);
}

}  // namespace reme
