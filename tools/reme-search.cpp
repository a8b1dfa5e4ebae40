#include "cli/tool.hpp"
#include "search/presentation.hpp"

using namespace reme;

int main(int argc, char** argv) {
    SearchRequest request;
    bool paths_only = false;
    bool zero = false;
    bool no_refresh = false;

    Command command{"reme-search", "[WORD]...", "Find the passages that match a query, given as words or on stdin."};
    command.option("-n,--limit", "N", count_into(request.limit, 1), "Print at most N hits (5)");
    command.option("--min-score", "SCORE", fraction_into(request.min_score),
                   "Leave out hits that score less, from 0 to 1");
    command.option("--since", "DATE", date_into(request.filter.since), "Leave out notes dated before this day");
    command.option("--until", "DATE", date_into(request.filter.until), "Leave out notes dated after this day");
    command.option("--tag", "TAG", each_into(request.filter.tags), "Only notes with this tag (repeatable)");
    command.option("--under", "PATH", each_into(request.filter.under), "Only notes in this folder (repeatable)");
    command.option("--links", "N", count_into(request.max_links, 0), "List at most N links each way (10)");
    command.flag("-l,--files", paths_only, "Print only the paths of the best notes");
    command.flag("-0,--null", zero, "Like -l, but end each path with a zero byte");
    command.flag("--no-refresh", no_refresh, "Trust the index without looking for changes");

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        request.query = tool.operand_text("the words to search for");
        const Workspace workspace = tool.workspace(Access::read);
        for (auto& folder : request.filter.under) folder = workspace.path_of(folder);
        request.one_for_each_note = paths_only || zero;
        if (request.one_for_each_note && !tool.arguments.json) request.max_links = 0;
        if (no_refresh) request.freshness = Freshness::as_stored;

        const auto hits = search(workspace, request, tool.observer);
        if (tool.arguments.json)
            for (const auto& hit : hits) print_record(hit_record(hit));
        else if (request.one_for_each_note)
            for (const auto& hit : hits) print(hit.path + (zero ? '\0' : '\n'));
        else
            print(format_hits(hits));
        return hits.empty() ? Exit::nothing_found : Exit::ok;
    });
}
