#include "secrets/redaction.hpp"
#include "study/findings.hpp"
#include "study/prompts.hpp"

namespace reme {
namespace {

constexpr std::size_t context_messages = 4;
constexpr std::size_t max_labels_shown = 80;

Strings labels_of(const StudyGraphs& graphs, const StudyDay& day, GraphKind kind) {
    Strings labels;
    for (const auto& item : day.items(kind)) labels.push_back(item.label);
    for (const Node* node : graphs.ranked(kind))
        if (labels.size() < max_labels_shown) add_once(labels, node->label);
    return labels;
}

Value said(const Event& event, std::string_view text) {
    return Value::map({{"speaker", event.message.speaker.role == Role::user ? "learner" : "tutor"}, {"text", text}});
}

struct Batch {
    Value earlier = Value::list();
    Value messages = Value::list();
};

std::vector<Batch> batches_of(const std::vector<Event>& events, std::size_t limit) {
    std::vector<Batch> batches;
    std::size_t bytes = limit;
    for (std::size_t i = 0; i < events.size(); ++i) {
        for (const auto piece :
             events[i].is_new ? split_by_size(events[i].message.text, limit) : std::vector<std::string_view>{}) {
            if ((bytes += piece.size()) > limit) {
                bytes = piece.size();
                batches.emplace_back();
                for (std::size_t k = i - std::min(i, context_messages); k < i; ++k)
                    batches.back().earlier.push(said(events[k], shorten(events[k].message.text, 400)));
            }
            batches.back().messages.push(said(events[i], piece));
        }
    }
    return batches;
}

}  // namespace

void find_by_model(const std::vector<Event>& events, const StudyGraphs& graphs, Model& model, StudyDay& day,
                   std::vector<GraphEdit>& merges) {
    std::size_t bytes = 0;
    for (const auto& event : events) bytes += event.is_new ? event.message.text.size() : 0;
    model.fit(bytes, [&](std::size_t limit) {
        StudyDay grown = day;
        for (const auto& batch : batches_of(events, limit)) {
            const Value reply =
                redact_texts(model.ask({"study", embedded::day_txt, embedded::day_json},
                                       Value::map({{"date", day.date.text()},
                                                   {"known_points", labels_of(graphs, grown, GraphKind::knowledge)},
                                                   {"known_errors", labels_of(graphs, grown, GraphKind::error)},
                                                   {"summary_so_far", grown.summary},
                                                   {"earlier_messages", batch.earlier},
                                                   {"messages", batch.messages}})));
            add_to_day(grown, study_day_of(Value::map({{"other_knowledge_points", reply["points"]},
                                                       {"high_frequency_error_types", reply["errors"]},
                                                       {"learning_status_summary", reply["summary"]},
                                                       {"tomorrow_study_suggestions", reply["suggestions"]}}),
                                           day.date));
            for (const auto& merge : reply["merges"].items())
                merges.push_back({GraphEdit::Kind::merge, parse_graph_kind(merge["graph"].text()), day.date,
                                  one_line(merge["from"].text()), one_line(merge["into"].text())});
        }
        day = std::move(grown);
    });
}

}  // namespace reme
