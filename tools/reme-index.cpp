#include "base/json.hpp"
#include "base/process.hpp"
#include "cli/sibling.hpp"
#include "graph/audit.hpp"
#include "graph/tags.hpp"
#include "index/refresh.hpp"
#include "vectors/embedding.hpp"
#include "vectors/local_embedder.hpp"
#include "vectors/watching.hpp"

using namespace reme;

namespace {

// Of the notes, with the number of files in the other areas.
struct Summary {
    IndexStatus notes;
    std::size_t resources = 0;
    std::size_t dialogs = 0;
    std::optional<VectorStatus> vectors;

    Value record() const {
        Value record = Value::map({{"notes", notes.totals.notes},
                                   {"passages", notes.totals.passages},
                                   {"segments", notes.segments},
                                   {"bytes", notes.bytes},
                                   {"added", notes.changes.added},
                                   {"changed", notes.changes.changed},
                                   {"removed", notes.changes.removed},
                                   {"resources", resources},
                                   {"dialogs", dialogs}});
        if (vectors)
            record.merge(Value::map(
                {{"vectors", vectors->with_vector}, {"without_vector", vectors->passages - vectors->with_vector}}));
        return record;
    }

    std::string changes() const {
        return fmt::format("{} added, {} changed, {} removed", notes.changes.added, notes.changes.changed,
                           notes.changes.removed);
    }
};

Summary summarise(const std::function<IndexStatus(Area)>& status_of) {
    return {status_of(Area::notes), status_of(Area::resource).totals.notes, status_of(Area::session).totals.notes};
}

std::optional<Embedder> endpoint_of(const Tool& tool) {
    return endpoint_embedder(tool.config, configuration_flags(tool));
}

Exit update(const Tool& tool, const Workspace& workspace) {
    const Rebuild rebuild = tool.arguments.verb == "rebuild" ? Rebuild::yes : Rebuild::no;
    Summary summary = summarise([&](Area area) { return update_index(workspace, area, rebuild, tool.observer); });
    if (rebuild == Rebuild::yes) drop_vectors_without_model(workspace);
    if (const auto embedder = embedder_in_use(endpoint_of(tool), workspace))
        summary.vectors = update_vectors(workspace, *embedder, rebuild, tool.observer);
    tool.report(summary.record(),
                fmt::format("{} indexed: {}{}", counted(summary.notes.totals.notes, "note"), summary.changes(),
                            summary.vectors ? "; " + counted(summary.vectors->added, "passage") + " embedded" : ""));
    return Exit::ok;
}

Exit status(const Tool& tool, const Workspace& workspace) {
    Summary summary = summarise([&](Area area) { return inspect_index(workspace, area); });
    if (const auto embedder = embedder_in_use(endpoint_of(tool), workspace))
        summary.vectors = inspect_vectors(workspace, embedder->space);
    const IndexStatus& notes = summary.notes;
    const bool fresh = notes.changes.added + notes.changes.changed + notes.changes.removed == 0;
    if (tool.arguments.json) {
        Value record = summary.record();
        record.merge(Value::map({{"workspace", workspace.root}, {"fresh", fresh}, {"problems", notes.problems}}));
        print_record(record);
        return Exit::ok;
    }
    print(fmt::format("workspace  {}\nnotes      {}\npassages   {}\nsize       {} in {}\nstate      {}\n",
                      workspace.root, notes.totals.notes, notes.totals.passages, counted(notes.bytes, "byte"),
                      counted(notes.segments, "segment"),
                      fresh ? "up to date" : "behind the files: " + summary.changes()));
    if (summary.resources + summary.dialogs > 0)
        print(fmt::format("also       {}, {}\n", counted(summary.dialogs, "dialog"),
                          counted(summary.resources, "resource")));
    if (summary.vectors)
        print(fmt::format("vectors    {} of {}\n", summary.vectors->with_vector, summary.vectors->passages));
    for (const auto& problem : notes.problems) print(fmt::format("problem    {}\n", problem));
    return Exit::ok;
}

Exit check(const Tool& tool, const Workspace& workspace) {
    std::vector<Finding> findings;
    with_index(workspace, Freshness::refresh, {}, [&](Index& index) { findings = audit(workspace, index.snapshot()); });

    for (const auto& finding : findings)
        tool.result(Value::map({{"kind", finding_name(finding.kind)},
                                {"path", finding.path},
                                {"line", finding.line == 0 ? Value{} : Value{finding.line}},
                                {"target", text_or_null(finding.target)},
                                {"suggestion", text_or_null(finding.suggestion)},
                                {"message", finding.message}}),
                    finding.message);
    if (findings.empty()) tool.say("nothing wrong");
    return findings.empty() ? Exit::ok : Exit::trouble;
}

Exit tags(const Tool& tool, const Workspace& workspace) {
    std::vector<TagCount> counts;
    with_index(workspace, Freshness::refresh, tool.observer,
               [&](Index& index) { counts = count_tags(index.snapshot()); });
    for (const auto& [tag, notes] : counts)
        tool.result(Value::map({{"tag", tag}, {"notes", notes}}), fmt::format("{:>6} {}", notes, one_line(tag)));
    return counts.empty() ? Exit::nothing_found : Exit::ok;
}

Exit watch(const Tool& tool, const Workspace& workspace) {
    const Observer observer{tool.observer.warn};
    const auto on_ready = [&] {
        tool.report(Value::map({{"watching", workspace.root}}), "watching " + workspace.root);
        finish_output();
    };
    watch_with_vectors(workspace, endpoint_of(tool), observer, on_ready);
    return Exit::ok;
}

Exit embed(const Tool& tool, const Workspace& workspace, Asked asked) {
    lower_priority();
    const auto embedder = embedder_in_use(endpoint_of(tool), workspace);
    if (!embedder) throw Error{"there is no embedding model; run reme-model fetch"};
    const std::size_t added = catch_up_vectors(workspace, *embedder, asked, tool.observer);
    tool.report(Value::map({{"embedded", added}}), counted(added, "passage") + " embedded");
    return Exit::ok;
}

}  // namespace

int main(int argc, char** argv) {
    Command command{"reme-index", "[VERB]", "Keep the search index. A search also does this by itself."};
    command.verb("update", "Index what changed");
    command.verb("rebuild", "Index everything again");
    command.verb("embed", "Give passages their vectors, unless another process is at it");
    command.verb("status", "Show what is indexed and what is behind");
    command.verb("check", "List broken links, lost sources, bad frontmatter and orphans");
    command.verb("tags", "List the tags, with the number of notes for each");
    command.verb("watch", "Keep indexing, so that searches need not look for changes");
    bool unasked = false;
    command.flag("--unasked", unasked, "As a search starts it: wait a moment, and make no index", {"embed"});

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        tool.refuse_operands();
        const std::string& verb = tool.arguments.verb;
        if (verb == "embed") return embed(tool, tool.workspace(Access::read), unasked ? Asked::no : Asked::yes);
        const auto run = verb == "status"  ? status
                         : verb == "check" ? check
                         : verb == "tags"  ? tags
                         : verb == "watch" ? watch
                                           : update;
        return run(tool, tool.workspace(Access::read));
    });
}
