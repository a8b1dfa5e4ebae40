#include "study/forgetting.hpp"

#include "base/json.hpp"
#include "base/path.hpp"
#include "judge/engine.hpp"
#include "notes/listing.hpp"
#include "study/findings.hpp"
#include "study/publish.hpp"
#include "text/dates.hpp"

namespace reme {
namespace {

Date last_day(const Workspace& workspace) {
    const auto days = days_under(workspace, days_folder);
    return days.empty() ? Date{} : days.back();
}

StudyDay made_again(const Workspace& workspace, Date date, const Clock& clock) {
    const DayInput input = read_day_input(workspace, {date}, clock);
    StudyDay day = find_extractively(input.events, date, {});
    add_to_day(day, findings_in(input.new_results, date));
    day.engine = extractive_name;
    day.through = input.through;
    day.results = input.results;
    return day;
}

StudyDay without_words(StudyDay day, const TextTest& test) {
    for (const GraphKind kind : graph_kinds)
        std::erase_if(day.items(kind),
                      [&](const Item& item) { return test(to_json(item_record(item, kind, day.date))); });
    std::erase_if(day.suggestions, test);
    day.summary = without_sentences(day.summary, test);
    day.stored = {};
    return day;
}

}  // namespace

StudyForgetting::StudyForgetting(const Workspace& workspace, const std::string& session, TextTest holds_words)
    : test{std::move(holds_words)} {
    if (days_under(workspace, days_folder).empty() && days_under(workspace, inputs_folder).empty()) return;
    for (const auto& path : list_notes(workspace, {std::string{study_folder}, true, {"md,json,jsonl"}})) {
        const auto text = workspace.read_text(path).value_or("");
        const bool is_by_line = path.ends_with(".jsonl") || path == study_log_path;
        std::string kept;
        for (const auto line : split_lines(text)) {
            const bool of_session = !session.empty() && is_by_line &&
                                    try_parse_json(line).value_or(Value{})["session_key"].text() == session;
            if (!of_session && !test(replace_all(line, "\\n", " "))) kept.append(line).push_back('\n');
        }
        const auto day = parse_loose_date(file_name(parent_of(path)));
        const bool is_ours = day || spans_days(path) || path == study_log_path;
        if (kept.size() >= text.size() || !is_ours) continue;
        files.push_back({path, is_by_line ? std::optional{kept} : std::nullopt});
        if (day) days.insert(*day);
    }
    if (days.empty()) return;
    // Every later plan may have drawn on the first day that changes.
    const Date last = last_day(workspace);
    for (Date day = *days.begin(); day <= last; day = day + 1)
        if (const auto path = plan_path(day);
            workspace.has_file(path) &&
            std::none_of(files.begin(), files.end(), [&](auto& file) { return file.path == path; }))
            files.push_back({path, std::nullopt});
}

bool StudyForgetting::taints(const std::string& path) const {
    const auto day = parse_loose_date(file_name(parent_of(path)));
    return !files.empty() && is_under(path, study_folder) && (day ? days.contains(*day) : spans_days(path));
}

void StudyForgetting::carry_out(const Workspace& workspace, History& history, const Clock& clock) const {
    if (files.empty()) return;
    StudyStore store{workspace};
    Strings tracked;
    {
        const Lock lock = lock_study_input(workspace);
        for (const auto& [path, text] : files) {
            text ? workspace.write_text(path, *text) : remove_file(workspace.file(path));
            if (!path.ends_with("events.jsonl")) tracked.push_back(path);
        }
    }
    std::erase_if(store.edits, [&](const GraphEdit& edit) { return test(format_graph_edits({edit})); });
    store.recorded_edits = store.edits.size();
    StudyChange change{.subject = "forget", .log = {"made again after something was forgotten"}, .keeps_old = false};
    if (!store.edits.empty()) change.others.push_back({std::string{edits_path}, format_graph_edits(store.edits)});
    for (const Date date : days) {
        const bool had_input = workspace.has_file(input_path(date, "events.jsonl")) ||
                               workspace.has_file(input_path(date, "results.jsonl"));
        store.days[date] = had_input ? made_again(workspace, date, clock) : without_words(store.days[date], test);
        if (store.days[date].points.empty() && store.days[date].errors.empty() && store.days[date].through.empty())
            store.days.erase(date);
        if (store.days.contains(date)) change.days.insert(date);
        for (const char* extension : {".json", ".md"}) {
            remove_file(workspace.file(day_path(date, extension)));
            add_once(tracked, day_path(date, extension));
        }
    }
    publish(store, change, workspace, history, clock, {});
    if (history.repository() != nullptr) history.commit_as_they_are(tracked, {"STUDY forget\n"});
}

}  // namespace reme
