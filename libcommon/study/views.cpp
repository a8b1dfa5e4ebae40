#include "study/views.hpp"

#include "base/json.hpp"
#include "study/context.hpp"
#include "study/drawing.hpp"
#include "study/graph_file.hpp"
#include "study/plan.hpp"

namespace reme {
namespace {

StudyGraphs graphs_on(const StudyStore& store, Date day) {
    return {{store.days.begin(), store.days.upper_bound(day)}, store.edits};
}

}  // namespace

StudyView view_today(const StudyStore& store, const ViewRequest& request) {
    const Date day = request.day.value_or(request.today);
    const StudyGraphs graphs = graphs_on(store, day);
    const Language say = store.language(request.language);
    const auto reviews = plan_reviews(graphs, day);
    if (reviews.empty()) return {};
    const Date first = reviews.front().day;
    StudyView view{first == day ? say("To study on {}:\n", "{} 要学习的内容：\n", day.text())
                                : say("Nothing is due on {}. Next, on {}:\n", "{} 没有到期的复习。下一次是 {}：\n",
                                      day.text(), first.text())};
    for (const auto& review : reviews) {
        if (review.day != first) break;
        view.records.push_back(review_record(review, graphs, say));
        view.text +=
            fmt::format("{}. {}\n   {}\n", view.records.size(), review.point->label, reason_for(review, graphs, say));
    }
    return view;
}

StudyView view_day(const StudyStore& store, const ViewRequest& request) {
    if (store.days.empty() || (request.day && !store.days.contains(*request.day))) return {};
    const StudyDay& day = request.day ? store.days.at(*request.day) : store.days.rbegin()->second;
    const Language say = tongue_of(day, request.language);
    return {format_day(day, say), {day_record(day, say)}};
}

StudyView view_week(const StudyStore& store, const ViewRequest& request) {
    const StudyGraphs graphs = graphs_on(store, request.day.value_or(request.today + 1));
    if (graphs.as_of() == Date{}) return {};
    const Date last = request.day.value_or(std::max(graphs.as_of(), request.today - 1));
    const Language say = store.language(request.language);
    StudyView view{format_plan(store.days, graphs, last, say)};
    for (const auto& review : plan_reviews(graphs, last + 1))
        view.records.push_back(review_record(review, graphs, say));
    return view;
}

StudyView view_recall(const StudyStore& store, const ViewRequest& request, std::string_view question) {
    const StudyGraphs graphs = store.graphs();
    const auto nodes = recall_nodes(graphs, question);
    StudyView view{format_recall(nodes, graphs, store.language(request.language))};
    for (const Node* node : nodes) view.records.push_back(node_record(*node, graphs));
    return view;
}

StudyView view_graph(const StudyStore& store, GraphKind kind, std::string_view format, bool with_archive) {
    if (!has(split("table json dot mermaid", ' '), format))
        throw Error{"'{}' is not table, json, dot or mermaid", shorten(format, 40)};
    const StudyGraphs graphs = store.graphs();
    if (graphs.ranked(kind).empty()) return {};
    const auto file = store.graph_files.find(kind);
    const Value record =
        graph_record(graphs, kind, file == store.graph_files.end() ? "" : file->second["updated_at"].text())
            .without("checksums")
            .without("edges_checksum");
    return {
        format == "json" ? to_json(record, Indent::yes) + "\n" : draw_study_graph(graphs, kind, format, with_archive),
        {record}};
}

}  // namespace reme
