#include "study/forgetting.hpp"

#include "base/json.hpp"
#include "base/path.hpp"
#include "language/dates.hpp"
#include "model/engine.hpp"
#include "notes/listing.hpp"
#include "study/findings.hpp"
#include "study/publish.hpp"

namespace reme {

StudyForgetting::StudyForgetting(const Workspace& workspace, const std::string& session, const TextTest& test) {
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
        const bool is_ours = day || is_under(path, plans_folder) || parent_of(path) == parent_of(edits_path) ||
                             path == snapshot_path || path == study_log_path;
        if (kept.size() >= text.size() || !is_ours) continue;
        files.push_back({path, is_by_line ? std::optional{kept} : std::nullopt});
        if (day) days.insert(*day);
    }
}

void StudyForgetting::carry_out(const Workspace& workspace, History& history, const Clock& clock) const {
    if (files.empty()) return;
    StudyChange change{.subject = "forget", .log = {"made again after something was forgotten"}, .keeps_old = false};
    {
        const Lock lock = lock_study_input(workspace);
        for (const auto& [path, text] : files)
            text ? workspace.write_text(path, *text) : remove_file(workspace.file(path));
    }
    for (const Date date : days)
        for (const char* extension : {".json", ".md"}) remove_file(workspace.file(day_path(date, extension)));
    StudyStore store{workspace};
    for (const Date date : days) {
        StudyDay day{date};
        const DayInput input = read_day_input(workspace, day, clock);
        if (input.events.empty() && input.results == 0) continue;
        day = find_extractively(input.events, date, {});
        add_to_day(day, findings_in(input.new_results, date));
        day.engine = extractive_name;
        day.messages = input.own_events;
        day.results = input.results;
        store.days[date] = std::move(day);
        change.days.insert(date);
    }
    publish(store, change, workspace, history, clock, {});
    Strings tracked;
    for (const auto& file : files)
        if (!file.path.ends_with("events.jsonl")) tracked.push_back(file.path);
    for (const Date date : days) tracked.insert(tracked.end(), {day_path(date, ".json"), day_path(date, ".md")});
    if (history.repository() != nullptr) history.commit_as_they_are(tracked, {"STUDY forget\n"});
}

}  // namespace reme
