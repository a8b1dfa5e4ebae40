#include "dream/catalog.hpp"

#include "base/hash.hpp"
#include "base/json.hpp"
#include "changes/source.hpp"
#include "documents/zstd_stream.hpp"
#include "workspace/day_index.hpp"

namespace reme {
namespace {

// A note is done if its time is the one listed. Where no time is, the workspace was copied, and the times say nothing:
// then all days but the last count, since the next night would have listed a late addition to any other.
Strings finished_notes(const Workspace& workspace, std::string_view catalog) {
    Strings listed;
    Strings unchanged;
    std::optional<Date> last_day;
    for (const auto line : split_lines(catalog)) {
        const Value record = try_parse_json(line).value_or(Value{});
        const auto& path = record["path"].text();
        if (!workspace.day_of(path) || !workspace.has_file(path)) continue;
        listed.push_back(path);
        last_day = std::max(last_day, workspace.day_of(path));
        if (static_cast<std::int64_t>(record["st_mtime"].number().value_or(0)) ==
            modified_seconds(workspace.file(path)))
            unchanged.push_back(path);
    }
    if (!unchanged.empty()) return unchanged;
    std::erase_if(listed, [&](const std::string& path) {
        return workspace.day_of(path) == last_day || frontmatter_at(workspace, path).fields.has("written_through");
    });
    return listed;
}

}  // namespace

Strings blocks_in_catalog(const Workspace& workspace, const Checkpoint& checkpoint, const Observer& observer) {
    const auto path = workspace.folders.metadata + "/file_catalog/dream.jsonl.zst";
    try {
        const auto bytes = read_file_if_any(workspace.file(path));
        if (!bytes || checkpoint.is_done(hash_id({"catalog", *bytes}))) return {};
        Strings blocks;
        for (const auto& note : finished_notes(workspace, zstd_stream(workspace.file(path)).rest())) {
            const Source source = read_source(workspace, note).value_or(Source{});
            for (const auto& block : source.blocks) blocks.insert(blocks.end(), {block.id, seen_by_model(block.id)});
        }
        blocks.push_back(hash_id({"catalog", *bytes}));
        return blocks;
    } catch (const Error& error) {
        observer.warn(fmt::format("cannot read {}: {}; the notes that it lists are dreamt again", path, error.what()));
        return {};
    }
}

}  // namespace reme
