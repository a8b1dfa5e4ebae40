#include <unistd.h>
#include "base/path.hpp"
#include "cli/sibling.hpp"
#include "search/presentation.hpp"
#include "vectors/local_embedder.hpp"
#include "workspace/places.hpp"

using namespace reme;

namespace {

struct Options {
    std::optional<std::size_t> limit;
    bool paths_only = false;
    bool zero = false;
    bool nodes = false;
    bool no_refresh = false;
    bool no_vectors = false;
    std::optional<Date> as_of;
    HitStyle style{.colour = wants_colour()};
};

// A phrase is a query, and a tag, a folder or a date needs none.
std::string query_of(const Tool& tool, const SearchRequest& request) {
    if (tool.arguments.operands.empty() &&
        (!request.wording.phrases.empty() || (request.filter.chooses() && isatty(STDIN_FILENO) != 0)))
        return {};
    return tool.operand_text("the words to search for");
}

void complete(SearchRequest& request, const Options& options, const Tool& tool, const Workspace& workspace) {
    for (auto& folder : request.filter.under) folder = workspace.path_of(folder);
    if (request.filter.project == ".") request.filter.project = project_at(current_folder(), workspace);
    request.limit = options.limit.value_or(request.budget                            ? *request.budget
                                           : options.nodes || request.text().empty() ? 20
                                                                                     : request.limit);
    request.one_for_each_note = options.paths_only || options.zero || options.nodes;
    request.filter.digest_only = options.nodes;
    if (options.nodes) request.areas = {Area::notes};
    if (request.one_for_each_note && !tool.arguments.json) request.max_links = 0;
    if (options.no_refresh) request.freshness = Freshness::as_stored;
    if (!options.no_vectors && !options.as_of)
        request.embedder = embedder_in_use(endpoint_embedder(tool.config, configuration_flags(tool)), workspace);
    request.today = options.as_of.value_or(tool.clock.today());
    request.statements = sibling_statements(tool, workspace);
}

SearchResult search_the_past(const Tool& tool, const Workspace& workspace, SearchRequest request, Date day) {
    if (!request.areas.empty() && request.areas != std::vector{Area::notes})
        throw Error{"--as-of searches only the digest"};
    const TemporaryFolder folder;
    const Workspace then{folder.path(), workspace.folders, workspace.links};
    copy_digest_as_of(tool, workspace, day, then);
    request.freshness = Freshness::in_memory;
    return search(then, request, tool.observer);
}

void print_result(const SearchResult& result, const Options& options, const Tool& tool) {
    if (tool.arguments.json) {
        for (const auto& hit : result.hits) {
            Value record = hit_record(hit, options.style);
            if (options.nodes) record.set("description", hit.description);
            print_record(record);
        }
    } else if (options.paths_only || options.zero) {
        for (const auto& hit : result.hits) print(hit.path + (options.zero ? '\0' : '\n'));
    } else if (options.nodes) {
        print(format_nodes(result));
    } else {
        (options.style.colour ? print_styled : print)(format_hits(result, options.style));
    }
}

}  // namespace

int main(int argc, char** argv) {
    SearchRequest request;
    Options options;
    Command command{"reme-search", "[WORD]...", "Find the passages that match a query, given as words or on stdin."};
    command.option("-n,--limit", "N", count_into(options.limit, 1), "Print at most N hits (5)");
    command.option("--budget", "BYTES", count_into(request.budget, 1), "Print as many hits as fit in this much text");
    command.option("--min-score", "SCORE", fraction_into(request.min_score),
                   "Leave out hits that score less, from 0 to 1");
    command.option("--phrase", "TEXT", each_into(request.wording.phrases),
                   "Only hits with these words in a row (repeatable)");
    command.option("--exclude", "WORD", each_into(request.wording.excluded),
                   "Leave out what has this word (repeatable)");
    command.option("--since", "DATE", date_into(request.filter.since), "Leave out notes dated before this day");
    command.option("--until", "DATE", date_into(request.filter.until), "Leave out notes dated after this day");
    command.option("--as-of", "DATE", date_into(options.as_of), "Search the digest as it was on that day");
    command.option("--tag", "TAG", each_into(request.filter.tags),
                   "Only notes with this tag (repeatable); the query '' lists them");
    command.option("--under", "PATH", each_into(request.filter.under), "Only notes in this folder (repeatable)");
    command.option("--project", "NAME", text_into(request.filter.project),
                   "Leave out other projects' notes; . is the current one");
    command.option(
        "--in", "notes|resource|session",
        [&](const std::string& names) {
            for (const Area area : parse_areas(names)) add_once(request.areas, area);
        },
        "Search just these, joined by commas");
    command.flag("--nodes", options.nodes, "List digest notes by name and description (20)");
    command.option("--links", "N", count_into(request.max_links, 0), "List at most N links each way (10)");
    command.flag("-l,--files", options.paths_only, "Print only the paths of the best notes");
    command.flag("-0,--null", options.zero, "Like -l, but end each path with a zero byte");
    command.flag("--explain", options.style.explain, "Show the signals behind each hit's rank");
    command.option("--color", "auto|always|never", colour_into(options.style.colour), "When to colour matches (auto)");
    command.flag("--no-refresh", options.no_refresh, "Trust the index without looking for changes");
    command.flag("--no-vectors", options.no_vectors, "Use keywords alone");

    return run_tool(command, argc, argv, [&](const Tool& tool) {
        request.query = query_of(tool, request);
        const Workspace workspace = tool.workspace(Access::read);
        complete(request, options, tool, workspace);
        const SearchResult result = options.as_of ? search_the_past(tool, workspace, request, *options.as_of)
                                                  : search(workspace, request, tool.observer);
        print_result(result, options, tool);
        return result.hits.empty() ? Exit::nothing_found : Exit::ok;
    });
}
