#include "cli/tool.hpp"
#include "index/refresh.hpp"

using namespace reme;

namespace {

Value record_of(const IndexStatus& status) {
    return Value::map({{"notes", status.totals.notes},
                       {"passages", status.totals.passages},
                       {"segments", status.segments},
                       {"bytes", status.bytes},
                       {"added", status.changes.added},
                       {"changed", status.changes.changed},
                       {"removed", status.changes.removed}});
}

std::string describe(const IndexChanges& changes) {
    return fmt::format("{} added, {} changed, {} removed", changes.added, changes.changed, changes.removed);
}

void show_status(const Tool& tool, const Workspace& workspace) {
    const IndexStatus status = inspect_index(workspace);
    const bool fresh = status.changes.added + status.changes.changed + status.changes.removed == 0;
    if (tool.arguments.json) {
        Value record = record_of(status);
        record.merge(Value::map({{"workspace", workspace.root}, {"fresh", fresh}, {"problems", status.problems}}));
        print_record(record);
        return;
    }
    print(fmt::format("workspace  {}\nnotes      {}\npassages   {}\nsize       {} in {}\nstate      {}\n",
                      workspace.root, status.totals.notes, status.totals.passages, counted(status.bytes, "byte"),
                      counted(status.segments, "segment"),
                      fresh ? "up to date" : "behind the files: " + describe(status.changes)));
    for (const auto& problem : status.problems) print(fmt::format("problem    {}\n", problem));
}

}  // namespace

int main(int argc, char** argv) {
    Command command{"reme-index", "[VERB]", "Keep the search index. A search also does this by itself."};
    command.verb("update", "Index what changed");
    command.verb("rebuild", "Index everything again");
    command.verb("status", "Show what is indexed and what is behind");

    return run_tool(command, argc, argv, [](const Tool& tool) {
        tool.refuse_operands();
        const Workspace workspace = tool.workspace(Access::read);
        if (tool.arguments.verb == "status") {
            show_status(tool, workspace);
            return Exit::ok;
        }
        const auto status =
            update_index(workspace, tool.arguments.verb == "rebuild" ? Rebuild::yes : Rebuild::no, tool.observer);
        tool.report(record_of(status),
                    fmt::format("{} indexed: {}", counted(status.totals.notes, "note"), describe(status.changes)));
        return Exit::ok;
    });
}
