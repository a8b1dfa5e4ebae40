#include "study/study.hpp"

#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/spelling.hpp"
#include "study/findings.hpp"
#include "workspace/strikes.hpp"

namespace reme {
namespace {

// A journal that a crash left is finished before anything is read.
Lock lock_study(const StudyContext& context) {
    Lock lock = State{context.workspace}.lock("study");
    const History finishing{context.workspace, context.clock};
    return lock;
}

StudyReport conclude(const StudyContext& context, const StudyStore& store, StudyChange change, Strings failures = {}) {
    StudyReport report{{}, change.days, {}, std::move(failures)};
    History history{context.workspace, context.clock};
    report.commit = publish(store, change, context.workspace, history, context.clock, context.language);
    if (!report.commit.empty()) report.log = std::move(change.log);
    report.failures.insert(report.failures.end(), store.problems.begin(), store.problems.end());
    return report;
}

// A part and its whole, or a point and what it needs, are not one thing, whatever a model says.
bool may_merge(const GraphEdit& merge, const StudyGraphs& graphs) {
    const Node* from = graphs.find(merge.graph, merge.label);
    const Node* into = graphs.find(merge.graph, merge.into);
    if (from == nullptr || into == nullptr || from == into) return false;
    const auto relations = {Relation::contains, Relation::prerequisite};
    return std::none_of(relations.begin(), relations.end(), [&](Relation relation) {
        return has(graphs.linked(*from, relation), into) || has(graphs.linked(*into, relation), from);
    });
}

class Consolidation {
public:
    Consolidation(const StudyContext& context, const StudyRequest& request, Engine& engine)
        : context_{context}, request_{request}, engine_{engine} {}

    StudyReport run(const Observer& observer) {
        std::set<Date> dates;
        for (const auto folder : {inputs_folder, days_folder})
            for (const Date date : days_under(workspace_, folder)) dates.insert(date);
        if (request_.redo && !dates.contains(*request_.redo))
            throw Error{"nothing is recorded for {}", request_.redo->text()};
        if (dates.empty()) return {};
        for (const Date date : dates) {
            if (store_.damaged_days.contains(date)) continue;
            observer.progress("consolidating " + date.text());
            try {
                take_day(date);
            } catch (const Error& error) {
                failures_.push_back(fmt::format("{}: {}", date.text(), error.what()));
            }
        }
        for (const auto& merge : merges_)
            if (may_merge(merge, store_.graphs())) store_.edits.push_back(merge);
        const auto& days = change_.days;
        change_.subject = days.empty()       ? "graphs"
                          : days.size() == 1 ? days.begin()->text()
                                             : fmt::format("{} to {}", days.begin()->text(), days.rbegin()->text());
        return conclude(context_, store_, change_, failures_);
    }

private:
    void take_day(Date date) {
        const bool is_redone = request_.redo == date;
        StudyDay day = store_.days.contains(date) && !is_redone ? store_.days[date] : StudyDay{date};
        const DayInput input = read_day_input(workspace_, day, context_.clock);
        if (is_redone && input.events.empty() && input.results == 0)
            throw Error{"its messages are not stored, so it cannot be made again"};
        Strings sessions;
        const std::size_t messages = input.has_new_events() ? take_events(input, day, sessions) : 0;
        if ((messages == 0 && input.new_results.empty()) || (is_redone && input.has_new_events() && messages == 0))
            return;
        add_to_day(day, findings_in(input.new_results, date));
        day.results = input.results;
        if (day.engine.empty()) day.engine = extractive_name;
        if (messages > 0)
            change_.log.push_back(fmt::format("archived {} messages -> {} ({})", messages, date.text(),
                                              shorten(join(sessions, ", "), 120)));
        if (!input.new_results.empty())
            change_.log.push_back(
                fmt::format("recorded {} -> {}", counted(input.new_results.size(), "result"), date.text()));
        change_.days.insert(date);
        store_.days[date] = std::move(day);
    }

    // Returns how many it took. If a model fails, the day's results are still taken.
    std::size_t take_events(const DayInput& input, StudyDay& day, Strings& sessions) {
        const auto id = hash_id({day.date.text(), std::to_string(input.events.size())});
        if (is_down_ || (strikes_.is_parked(id) && !request_.retry && !request_.redo)) return 0;
        try {
            const StudyGraphs graphs = store_.graphs();
            Strings known;
            for (const Node* point : graphs.ranked(GraphKind::knowledge)) known.push_back(point->label);
            if (engine_.model() != nullptr)
                find_by_model(input.events, graphs, *engine_.model(), day, merges_);
            else
                add_to_day(day, find_extractively(input.events, day.date, known));
        } catch (const Error& error) {
            is_down_ = is_outage(error);
            if (!is_down_) strikes_.add({id});
            failures_.push_back(fmt::format(
                "{}: {}{}", day.date.text(), error.what(),
                strikes_.is_parked(id) ? " (parked after three failures; try again with flush --retry)" : ""));
            return 0;
        }
        day.engine = engine_.name();
        day.through = input.through;
        std::size_t count = 0;
        for (const auto& event : input.events) {
            count += event.is_new ? 1 : 0;
            if (event.is_new) add_once(sessions, event.session);
        }
        return count;
    }

    const StudyContext& context_;
    const Workspace& workspace_ = context_.workspace;
    const StudyRequest& request_;
    Engine& engine_;
    Lock lock_ = lock_study(context_);
    StudyStore store_{workspace_};
    Strikes strikes_{workspace_, "study"};
    StudyChange change_;
    std::vector<GraphEdit> merges_;
    Strings failures_;
    bool is_down_ = false;
};

}  // namespace

StudyContext study_setting(const Workspace& workspace, const Clock& clock, const Config& config) {
    return {workspace, clock, config.text("language", ""), config.flag("study.enabled").value_or(false)};
}

StudyReport consolidate_study(const StudyContext& context, const StudyRequest& request, Engine& engine,
                              const Observer& observer) {
    if (context.takes_captured) store_captured(context.workspace, context.clock);
    return Consolidation{context, request, engine}.run(observer);
}

StudyReport follow_captured(const StudyContext& context, Engine& engine, const Observer& observer) {
    try {
        return context.takes_captured ? consolidate_study(context, {}, engine, observer) : StudyReport{};
    } catch (const Error& error) {
        return {.failures = {error.what()}};
    }
}

StudyReport rebuild_study(const StudyContext& context) {
    const Lock lock = lock_study(context);
    const StudyStore store{context.workspace};
    if (store.days.empty() && store.edits.empty()) return {.failures = store.problems};
    return conclude(context, store,
                    {"rebuild", {"rebuilt the graphs from " + counted(store.days.size(), "day")}, {}, true});
}

StudyReport merge_concepts(const StudyContext& context, std::optional<GraphKind> graph, const std::string& from,
                           const std::string& into) {
    const Lock lock = lock_study(context);
    StudyStore store{context.workspace};
    store.require_sound();
    const StudyGraphs graphs = store.graphs();
    const GraphKind kind = graph.value_or(graphs.find(GraphKind::knowledge, from) == nullptr &&
                                                  graphs.find(GraphKind::error, from) != nullptr
                                              ? GraphKind::error
                                              : GraphKind::knowledge);
    Strings labels;
    for (const Node* node : graphs.ranked(kind)) labels.push_back(node->label);
    for (const auto& label : {from, into})
        if (graphs.find(kind, label) == nullptr)
            throw Error{"the {} graph has no '{}'{}", graph_name(kind), shorten(label, 80),
                        suggestion_for(label, labels)};
    const Node& gone = *graphs.find(kind, from);
    const Node& survivor = *graphs.find(kind, into);
    if (&gone == &survivor) return {};
    store.edits.push_back({GraphEdit::Kind::merge, kind, context.clock.today(), gone.label, survivor.label});
    return conclude(context, store, {fmt::format("merge {} into {}", gone.label, survivor.label)});
}

Value report_record(const StudyReport& report) {
    return Value::map({{"dates", Value::list_of(report.days, [](Date day) { return day.text(); })},
                       {"log", report.log},
                       {"commit", text_or_null(report.commit)},
                       {"errors", report.failures}});
}

}  // namespace reme
