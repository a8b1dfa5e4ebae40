#include <sha2.h>

#include <map>
#include <mutex>
#include <set>

#include "base/path.hpp"
#include "history/follow.hpp"
#include "hosts/options.hpp"
#include "jobs/step.hpp"
#include "model/embeddings.hpp"
#include "search/presentation.hpp"
#include "text/tokens.hpp"
#include "vectors/local_embedder.hpp"

namespace reme {
namespace {

constexpr std::int64_t context_seconds = 86400;
constexpr std::size_t max_contexts = 1000;
constexpr std::size_t max_seen = 1000;

std::string id_of(const Hit& hit) {
    const auto text = fmt::format("{} {} {} {}", hit.path, hit.lines.first, hit.lines.last, hit.text);
    char digits[SHA256_DIGEST_STRING_LENGTH];
    return SHA256Data(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), digits);
}

Value result_record(const Hit& hit) {
    Value scores = Value::map({{"keyword", hit.keyword}, {"score", hit.score}});
    if (hit.vector) scores.set("vector", *hit.vector);
    return Value::map({{"id", id_of(hit)},
                       {"text", hit.text},
                       {"metadata", Value::map()},
                       {"path", hit.path},
                       {"start_line", hit.lines.first},
                       {"end_line", hit.lines.last},
                       {"date", hit.date ? Value{hit.date->text()} : Value{}},
                       {"outdated", outdated_records(hit)},
                       {"marked_text", marked_text(hit)},
                       {"scores", scores}});
}

Value neighbour_record(const Neighbour& link) {
    Value meta = Value::map({{"name", link.name}});
    if (!link.description.empty()) meta.set("description", link.description);
    return Value::map({{"path", link.path}, {"meta", meta}, {"anchors", link.anchors}});
}

// The passages that each caller's context has been given in the last day. They last as long as the process.
class Contexts {
public:
    std::set<std::string> seen_in(const std::string& context, Instant now) {
        const std::lock_guard lock{mutex_};
        std::erase_if(contexts_,
                      [&](const auto& entry) { return now.seconds - entry.second.last_used > context_seconds; });
        return contexts_.contains(context) ? contexts_[context].ids : std::set<std::string>{};
    }

    void add(const std::string& context, const std::vector<Hit>& hits, Instant now) {
        const std::lock_guard lock{mutex_};
        if (contexts_.size() >= max_contexts && !contexts_.contains(context))
            contexts_.erase(std::min_element(contexts_.begin(), contexts_.end(), [](const auto& a, const auto& b) {
                return a.second.last_used < b.second.last_used;
            }));
        Seen& seen = contexts_[context];
        if (seen.ids.size() > max_seen) seen.ids.clear();
        seen.last_used = now.seconds;
        for (const auto& hit : hits) seen.ids.insert(id_of(hit).substr(0, 15));
    }

private:
    struct Seen {
        std::int64_t last_used = 0;
        std::set<std::string> ids;
    };

    std::mutex mutex_;
    std::map<std::string, Seen> contexts_;
};

Value highlighted_record(const Hit& hit, const std::vector<WordForms>& words) {
    Value record = result_record(hit);
    record.set("name", hit.name);
    record.set("pieces", Value::list_of(mark_matches(hit.text, words), [](const MarkedPiece& piece) {
                   return Value::map({{"text", piece.text}, {"match", piece.matches}});
               }));
    return record;
}

Filter filter_for(const Step& step, const Workspace& workspace) {
    Filter filter{step.date("start_date"), step.date("end_date"), step.data["tags"].texts()};
    if (!step.text("project").empty()) filter.project = step.text("project");
    // An agent's search. Outside any project it has none to keep to.
    if (const Value& agent = step.data["seen_from"]; agent.is_map()) {
        HostOptions rules;
        for (const Host host : {Host::claude, Host::codex, Host::other})
            std::ranges::move(read_options(host).excluded, std::back_inserter(rules.excluded));
        const auto& own = agent["project"].text();
        filter.accepts_project =
            [rules, own, is_wide = own.empty() || agent["all"].boolean().value_or(false)](std::string_view project) {
                return project.empty() || project == own || (is_wide && !rules.excludes(std::string{project}, ""));
            };
    }
    if (!step.data["tags"].items().empty() && tidy_tags(filter.tags).empty())
        throw Error{"tags contained no valid values"};
    if (!step.text("under").empty()) filter.under = {workspace.path_of(step.text("under"))};
    bool strict = step.flag("strict_date_filter");
    Strings paths;
    Strings prefixes;
    const Value& more = step.data["search_filter"];
    for (const auto& key : more.keys()) {
        const Strings values = more[key].texts();
        if (key == "path" || key == "paths")
            paths.insert(paths.end(), values.begin(), values.end());
        else if (has(Strings{"prefix", "prefixes", "path_prefix", "path_prefixes"}, key))
            prefixes.insert(prefixes.end(), values.begin(), values.end());
        else if (key == "strict_date_filter")
            strict = more[key].boolean().value_or(strict);
        else if (key != "start_date" && key != "end_date")
            throw Error{"search_filter cannot match '{}'; it takes path, prefix, start_date and end_date",
                        shorten(key, 40)};
        else if (!values.empty())
            (key == "start_date" ? filter.since : filter.until) = parse_day(values.front());
    }
    filter.dated_only = strict && (filter.since || filter.until);
    if (paths.empty() && prefixes.empty() && !step.is_confined()) return filter;
    filter.accepts_path = [&step, &workspace, paths, prefixes](std::string_view path) {
        const auto begins_it = [&](const std::string& prefix) { return path.starts_with(prefix); };
        return (paths.empty() || has(paths, path)) &&
               (prefixes.empty() || std::any_of(prefixes.begin(), prefixes.end(), begins_it)) &&
               step.allows(workspace, path);
    };
    return filter;
}

// What would be a warning on a terminal goes in the metadata.
SearchResult search_for(const Step& step, const Workspace& workspace, SearchRequest request) {
    request.query = step.text("query");
    request.wording = {step.data["phrases"].texts(), step.data["exclude"].texts()};
    request.today = step.context.clock.today();
    request.statements = follow_history(workspace, step.context.clock);
    const Value& weight = (step.data.has("vector_weight") ? step.data : step.settings)["vector_weight"];
    if (weight.number().value_or(1) > 0 && step.settings["backend"].text() != "bm25_search_step")
        request.embedder = embedder_in_use(connect_embedder(step.context.config), workspace);
    Strings warnings;
    SearchResult result = search(workspace, request, {[&](const std::string& warning) {
                                     warnings.push_back(warning);
                                     step.context.observer.warn(warning);
                                 }});
    if (!warnings.empty()) step.response.metadata.set("warnings", warnings);
    for (auto& hit : result.hits)
        for (auto* links : {&hit.inlinks, &hit.outlinks})
            std::erase_if(*links, [&](const Neighbour& link) { return !step.allows(workspace, link.path); });
    return result;
}

std::pair<std::size_t, std::size_t> count_branches(const std::vector<Hit>& hits) {
    std::pair<std::size_t, std::size_t> counts;
    for (const auto& hit : hits) {
        counts.first += hit.vector ? 1 : 0;
        counts.second += hit.keyword > 0 ? 1 : 0;
    }
    return counts;
}

void search_step(const Step& step) {
    static Contexts contexts;
    const Workspace workspace = step.workspace();
    SearchRequest request{.min_score = step.data["min_score"].number().value_or(0),
                          .filter = filter_for(step, workspace)};
    if (!step.text("in").empty()) request.areas = parse_areas(step.text("in"));
    const auto usual = parse_integer(variable("REME_SEARCH_LIMIT").value_or("")).value_or(0);
    const std::size_t limit = step.count("limit").value_or(usual > 0 ? static_cast<std::size_t>(usual) : request.limit);
    const auto& context = step.text("tool_context_id");
    const auto seen = context.empty() ? std::set<std::string>{} : contexts.seen_in(context, step.context.clock.now());
    request.limit = limit + seen.size();
    request.max_links = step.settings["expand_links"].boolean().value_or(true)
                            ? static_cast<std::size_t>(std::max<std::int64_t>(
                                  step.settings["max_links_per_direction"].integer().value_or(10), 0))
                            : 0;
    SearchResult result = search_for(step, workspace, request);
    auto& hits = result.hits;
    if (step.flag("current_only")) std::erase_if(hits, [](Hit& hit) { return !keep_only_current(hit); });
    const std::size_t skipped =
        std::erase_if(hits, [&](const Hit& hit) { return !seen.empty() && seen.contains(id_of(hit).substr(0, 15)); });
    hits.resize(std::min(hits.size(), limit));

    Value links = Value::map();
    for (const auto& hit : hits)
        if (request.max_links > 0)
            links.set(hit.path, Value::map({{"inlinks", Value::list_of(hit.inlinks, neighbour_record)},
                                            {"outlinks", Value::list_of(hit.outlinks, neighbour_record)}}));
    const auto [by_vector, by_keyword] = count_branches(hits);
    HitStyle style;
    if (step.data.has("seen_from")) style.own_project = step.data["seen_from"]["project"].text();
    step.reply(trim(format_hits(result, style), "\n"));
    Value& metadata = step.response.metadata;
    metadata.set("results", Value::list_of(hits, [&](const Hit& hit) {
                     return step.flag("highlight") ? highlighted_record(hit, result.words) : result_record(hit);
                 }));
    metadata.set("counts", Value::map({{"vector", by_vector},
                                       {"keyword", by_keyword},
                                       {"returned", hits.size()},
                                       {"hybrid", by_vector > 0 && by_keyword > 0}}));
    if (!request.filter.tags.empty()) {
        std::set<std::string> paths;
        for (const auto& hit : hits) paths.insert(hit.path);
        metadata.set("tag_filter", Value::map({{"requested", true},
                                               {"applied", true},
                                               {"tags", Value::list_of(request.filter.tags, tag_key)},
                                               {"matched_paths", paths.size()}}));
    }
    metadata.set("link_expansion", std::move(links));
    if (hits.empty()) {
        step.response.remark = "Nothing in the memory matches.";
        metadata.set("empty_result", Value::map({{"reason", "no_results"}, {"message", step.response.remark}}));
    }
    if (context.empty()) return;
    contexts.add(context, hits, step.context.clock.now());
    metadata.set("dedup", Value::map({{"tool_context_id", context},
                                      {"seen_before", seen.size()},
                                      {"skipped_seen", skipped},
                                      {"seen_after", seen.size() + hits.size()},
                                      {"expired", 0},
                                      {"ttl_seconds", context_seconds}}));
}

void node_search_step(const Step& step) {
    const Workspace workspace = step.workspace();
    SearchRequest request{.limit = step.count("limit").value_or(20),
                          .filter = filter_for(step, workspace),
                          .one_for_each_note = true,
                          .max_links = 0,
                          .areas = {Area::notes}};
    request.filter.digest_only = true;
    const SearchResult result = search_for(step, workspace, request);
    const auto& hits = result.hits;
    const Value records = Value::list_of(hits, [](const Hit& hit) {
        return Value::map(
            {{"path", hit.path}, {"score", hit.score}, {"name", hit.name}, {"description", hit.description}});
    });
    const auto [by_vector, by_keyword] = count_branches(hits);
    step.reply(
        fmt::format("=== node_search query='{}' hits={}/{} ===\n{}", one_line(step.text("query")), hits.size(),
                    std::max<std::size_t>(request.limit, 100),
                    hits.empty() ? "(no digest hits)" : trim(format_nodes(result), "\n")),
        Value::map(
            {{"hits", records},
             {"counts",
              Value::map({{"vector_raw", by_vector}, {"keyword_raw", by_keyword}, {"returned", hits.size()}})}}));
}

}  // namespace

StepKinds search_steps() {
    return {{"search_step", search_step, true},
            {"bm25_search_step", search_step, true},
            {"node_search_step", node_search_step, true}};
}

}  // namespace reme
