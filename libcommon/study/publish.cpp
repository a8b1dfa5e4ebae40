#include "study/publish.hpp"

#include <span>
#include "base/json.hpp"
#include "study/context.hpp"
#include "study/graph_file.hpp"
#include "study/inputs.hpp"
#include "study/plan.hpp"
#include "workspace/markdown.hpp"

namespace reme {
namespace {

std::string as_file(const Value& record) { return to_json(record, Indent::yes) + "\n"; }

void log_edits(const StudyStore& store, Strings& log) {
    std::size_t adopted = 0;
    for (const auto& edit : std::span{store.edits}.subspan(store.recorded_edits)) {
        if (edit.kind == GraphEdit::Kind::merge)
            log.push_back(
                fmt::format("merged {} node \"{}\" -> \"{}\"", graph_name(edit.graph), edit.label, edit.into));
        if (edit.kind == GraphEdit::Kind::remove)
            log.push_back(
                fmt::format("{} node \"{}\" was deleted from the graph file", graph_name(edit.graph), edit.label));
        adopted += edit.kind == GraphEdit::Kind::adopt ? 1 : 0;
    }
    if (adopted > 0) log.push_back(fmt::format("took over {} from the graph files", counted(adopted, "node")));
}

void log_archiving(const Value& before, const StudyGraphs& graphs, GraphKind kind, Strings& log) {
    std::set<const Node*> archived;
    for (const auto& node : before["archived_nodes"].items()) archived.insert(graphs.find(kind, node["label"].text()));
    for (const Node* node : graphs.ranked(kind))
        if (const bool is_archived = node->status == Node::Status::archived; is_archived != archived.contains(node))
            log.push_back(
                fmt::format("{} {} node \"{}\"", is_archived ? "archived" : "restored", graph_name(kind), node->label));
}

void add_derived(const StudyStore& store, const Clock& clock, Language say, std::vector<FileContent>& files,
                 Strings& log) {
    const StudyGraphs graphs = store.graphs();
    log_edits(store, log);
    if (store.edits.size() > store.recorded_edits)
        files.push_back({std::string{edits_path}, format_graph_edits(store.edits)});
    for (const auto& [kind, before] : store.graph_files) {
        log_archiving(before, graphs, kind, log);
        Value record = graph_record(graphs, kind, before["updated_at"].text());
        for (const auto& key : before.keys())
            if (!record.has(key)) record.set(key, before[key]);
        if (to_json(record) != to_json(before)) record.set("updated_at", clock.text(clock.now()));
        files.push_back({graph_path(kind), as_file(record)});
    }
    const auto plan = format_plan(store.days, graphs, graphs.as_of(), say);
    const bool has_data = graphs.as_of() != Date{};
    if (has_data) files.push_back({plan_path(graphs.as_of()), plan});
    files.push_back({std::string{snapshot_path},
                     has_data ? std::optional{format_snapshot(store, graphs, plan, say)} : std::nullopt});
}

}  // namespace

std::string publish(const StudyStore& store, StudyChange& change, const Workspace& workspace, History& history,
                    const Clock& clock, std::string_view language) {
    std::vector<FileContent> files = std::move(change.others);
    for (const auto& [date, day] : store.days) {
        const Language say = day.points.empty() ? store.language(language) : tongue_of(day, language);
        if (change.days.contains(date)) files.push_back({day_path(date, ".json"), as_file(day_record(day, say))});
        if (change.days.contains(date) || change.renders_all)
            files.push_back({day_path(date, ".md"), format_day(day, say)});
    }
    if (store.damaged_days.empty()) add_derived(store, clock, store.language(language), files, change.log);
    std::erase_if(files, [&](const FileContent& file) { return file.content == workspace.read_text(file.path); });
    if (files.empty()) return {};

    const auto listed =
        std::find_if(files.begin(), files.end(), [](const FileContent& file) { return file.path == study_log_path; });
    FileContent& log = listed != files.end()
                           ? *listed
                           : files.emplace_back(FileContent{std::string{study_log_path},
                                                            workspace.read_text(study_log_path).value_or("")});
    if (!log.content->empty() && !log.content->ends_with('\n')) *log.content += '\n';
    const auto time = replace_all(clock.text(clock.now()).substr(0, 16), "T", " ");
    for (const auto& line : change.log) *log.content += fmt::format("[{}] {}\n", time, as_plain_line(line));

    // What is about to be replaced is committed first, whoever wrote it.
    Strings present;
    for (const auto& file : files)
        if (workspace.has_file(file.path)) present.push_back(file.path);
    for (const auto& [date, day] : store.days)
        if (change.renders_all && !change.days.contains(date)) present.push_back(day_path(date, ".json"));
    history.require_committable(present);
    history.begin();
    if (!present.empty() && change.keeps_old)
        history.commit_as_they_are(present, {"Keep the study files as they were\n", Author::owner});
    const Lock lock = lock_study_input(workspace);
    for (const Date date : change.days)
        if (const auto path = input_path(date, "results.jsonl"); workspace.has_file(path))
            files.push_back({path, workspace.read_text(path)});
    std::vector<NoteWrite> writes;
    writes.reserve(files.size());
    for (const auto& [path, text] : files) writes.push_back({path, workspace.read_text(path), text});
    return history.write_and_commit(writes, fmt::format("STUDY {}\n", one_line(change.subject)));
}

}  // namespace reme
