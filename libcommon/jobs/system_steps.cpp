#include "base/platform.hpp"
#include "base/version.hpp"
#include "config/secrets.hpp"
#include "graph/links.hpp"
#include "jobs/job.hpp"
#include "model/embeddings.hpp"
#include "vectors/embedding.hpp"
#include "vectors/local_embedder.hpp"

namespace reme {
namespace {

std::string in_units(std::uint64_t bytes) {
    const auto size = static_cast<double>(bytes);
    return bytes < 1024      ? fmt::format("{} B", bytes)
           : bytes < 1 << 20 ? fmt::format("{:.2f} KiB", size / 1024)
                             : fmt::format("{:.2f} MiB", size / (1 << 20));
}

std::uint64_t bytes_of(const Snapshot& snapshot) {
    std::uint64_t bytes = 0;
    for (const auto& part : snapshot.parts) bytes += part.segment->size();
    return bytes;
}

Value by_default(Value component) { return Value::map({{"default", std::move(component)}}); }

void version_step(const Step& step) { step.reply(version(), Value::map({{"version", version()}})); }

Value describe_components(const Step& step) {
    const Workspace workspace = step.workspace();
    const State state{workspace};
    IndexTotals totals;
    std::size_t edges = 0;
    std::size_t dangling = 0;
    std::size_t terms = 0;
    std::string memory;
    with_index(workspace, Freshness::refresh, {}, [&](Index& index) {
        const Snapshot& snapshot = index.snapshot();
        totals = snapshot.totals();
        memory = fmt::format("{:.2f} MB", static_cast<double>(bytes_of(snapshot)) / (1 << 20));
        edges = dangling = terms = 0;
        for (const NoteId id : snapshot.all_notes())
            for (const auto& edge : Links{snapshot, workspace.links}.edges_from(snapshot.details(id)))
                ++(snapshot.find(edge.target) ? edges : dangling);
        for (const auto& part : snapshot.parts) terms = std::max(terms, part.segment->term_count());
    });
    const auto component = [&](std::initializer_list<std::pair<std::string_view, Value>> figures) {
        Value record = Value::map({{"is_started", true}, {"memory", memory}});
        record.merge(Value::map(figures));
        return by_default(record);
    };
    const auto embedder = embedder_in_use(connect_embedder(step.context.config), workspace);
    const VectorStatus vectors = embedder ? inspect_vectors(workspace, embedder->space) : VectorStatus{};
    return Value::map(
        {{"embedding_store", embedder ? component({{"is_healthy", vectors.with_vector == vectors.passages},
                                                   {"model_name", embedder->name},
                                                   {"dimensions", embedder->dimensions},
                                                   {"cache_size", vectors.with_vector}})
                                      : Value::map()},
         {"file_graph", component({{"n_nodes", totals.notes}, {"n_edges", edges}, {"n_pending", dangling}})},
         {"file_store", component({{"n_chunks", totals.passages}, {"n_chunks_with_embedding", vectors.with_vector}})},
         {"keyword_index", component({{"n_docs", totals.passages}, {"vocab_size", terms}})}});
}

void health_check_step(const Step& step) {
    Value health = Value::map({{"version", version()}, {"healthy", true}, {"components", Value::map()}});
    try {
        health.set("components", describe_components(step));
    } catch (const Error& error) {
        health.merge(Value::map({{"healthy", false}, {"error", step.response.remark = error.what()}}));
    }
    const bool healthy = !health.has("error");
    step.reply(fmt::format("{} ReMe v{} - {}", healthy ? "✅" : "❌", version(), healthy ? "healthy" : "unhealthy"),
               Value::map({{"health", health}}));
}

void status_step(const Step& step) {
    std::uint64_t bytes = 0;
    with_index(step.workspace(), Freshness::refresh, {}, [&](Index& index) { bytes = bytes_of(index.snapshot()); });
    const std::uint64_t resident = resident_bytes();
    const Value index = by_default(Value::map({{"bytes", bytes}, {"human", in_units(bytes)}}));
    const Value memory = Value::map({{"components", Value::map({{"keyword_index", index}})},
                                     {"components_total_bytes", bytes},
                                     {"components_total", in_units(bytes)},
                                     {"process_rss_bytes", resident},
                                     {"process_rss", in_units(resident)}});
    step.reply(
        fmt::format(
            "Memory (the index is mapped from its files)\n  keyword_index:default  {0}\n  Components total  {0}\n  Process RSS       {1}",
            in_units(bytes), in_units(resident)),
        Value::map({{"status", Value::map({{"memory", memory}})}}));
}

void help_step(const Step& step) {
    Strings lines;
    for (const auto& job : step.context.jobs.all()) {
        if (!job.can_be_served() || job.name == "help") continue;
        const Value schema = job.public_parameters();
        Strings arguments;
        for (const auto& key : schema["properties"].keys()) {
            const Value& property = schema["properties"][key];
            arguments.push_back(fmt::format("{}:{}{}", key,
                                            property.has("type") ? join(property["type"].texts(), "|") : "any",
                                            has(schema["required"].texts(), key) ? "*"
                                            : property.has("default")            ? "=" + property["default"].text()
                                                                                 : ""));
        }
        lines.push_back(fmt::format("🛠️ `{}` — {} 📥 {}", job.name, job.description,
                                    arguments.empty() ? "no args" : join(arguments, ", ")));
    }
    step.reply(join(lines, "\n"), Value::map({{"job_count", lines.size()}}));
}

void app_config_step(const Step& step) {
    const JobContext& context = step.context;
    const Folders& folders = context.settings.folders;
    Value settings = Value::map({{"plugins", Value::list()}, {"timezone", {}}, {"language", ""}});
    settings.merge(context.config.values.without("environment").without("extends"));
    settings.merge(Value::map({{"metadata_dir", folders.metadata},
                               {"session_dir", folders.session},
                               {"mem_session_dir", folders.mem_session},
                               {"resource_dir", folders.resource},
                               {"daily_dir", folders.daily},
                               {"digest_dir", folders.digest}}));
    try {
        settings.set("workspace_dir", step.workspace().root);
    } catch (const Error&) {
        settings.set("workspace_dir", context.config.at("workspace_dir"));  // there is none yet
    }
    Value jobs = Value::map();
    for (const auto& job : context.jobs.all()) {
        Value& entry = jobs.set(job.name, Value::map({{"backend", "base"}, {"enabled", true}, {"enable_serve", true}}));
        entry.merge(context.jobs.definitions()[job.name]);
    }
    settings.set("jobs", jobs);
    step.reply(redacted(settings));
}

std::pair<IndexStatus, VectorStatus> update_all(const Step& step, Rebuild index, std::optional<Rebuild> vectors) {
    const Workspace workspace = step.workspace();
    std::pair<IndexStatus, VectorStatus> status;
    for (const Area area : {Area::resource, Area::session, Area::notes})
        status.first = update_index(workspace, area, index, step.context.observer);
    if (const auto embedder = embedder_in_use(connect_embedder(step.context.config), workspace); embedder && vectors)
        status.second = update_vectors(workspace, *embedder, *vectors, step.context.observer);
    return status;
}

void reindex_step(const Step& step) {
    const auto scope = step.text("scope").empty() ? "all" : step.text("scope");
    const auto [index, vectors] =
        update_all(step, scope == "embedding" ? Rebuild::no : Rebuild::yes,
                   scope == "all" || scope == "embedding" ? std::optional{Rebuild::yes} : std::nullopt);
    std::size_t tagged = 0;
    with_index(step.workspace(), Freshness::as_stored, {}, [&](Index& stored) {
        tagged = 0;
        for (const NoteId id : stored.snapshot().all_notes())
            tagged += stored.snapshot().details(id).tags.empty() ? 0 : 1;
    });
    Value record = Value::map({{"scope", "all"}});
    for (const auto& [name, count] :
         {std::pair{"bm25", index.totals.passages}, {"embedding", vectors.with_vector}, {"tag", tagged}})
        record.set(name, Value::map({{"indexed", count}, {"scope", name}}));
    if (scope == "all")
        step.reply(fmt::format("Reindexed scope=all: bm25={}, embedding={}, tag={}", index.totals.passages,
                               vectors.with_vector, tagged),
                   record);
    else
        step.reply(fmt::format("Reindexed scope={}: {} indexed", scope, record[scope]["indexed"].text()),
                   record[scope]);
}

void update_index_step(const Step& step) {
    step.reply(counted(update_all(step, Rebuild::no, Rebuild::no).first.totals.notes, "note") + " indexed");
}

}  // namespace

StepKinds system_steps() {
    return {{"version_step", version_step, true},
            {"health_check_step", health_check_step, true},
            {"status_step", status_step, true},
            {"help_step", help_step, true},
            {"app_config_step", app_config_step},
            {"reindex_step", reindex_step, true},
            {"update_index_step", update_index_step, true},
            {"optimize_index_step", update_index_step, true}};
}

}  // namespace reme
