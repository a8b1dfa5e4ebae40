#include "resource/inventory.hpp"

#include "base/json.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "documents/content.hpp"
#include "index/scope.hpp"
#include "index/walk.hpp"
#include "notes/listing.hpp"
#include "workspace/names.hpp"

namespace reme {

bool is_document(std::string_view path) {
    const Format format = known_format_of(path).value_or(Format::markdown);
    return format != Format::markdown && format != Format::json && format != Format::yaml && format != Format::image &&
           !path.ends_with(".log");
}

ResourceStamps list_resources(const Workspace& workspace) {
    static const Pattern leavings{
        R"((?i)^(?:~\$|#)|(?:~|\.(?:part|partial|crdownload|download|tmp|temp|swp|bak|lock))$|^(?:thumbs\.db|desktop\.ini)$)"};
    ResourceStamps stamps;
    const IgnoreRules ignored{workspace.read_text(".remeignore").value_or("")};
    Strings paths = vault_files(workspace);
    std::erase_if(paths, [](const auto& path) { return !is_document(path); });
    if (is_folder(workspace.file(workspace.folders.resource)))
        for (auto& path : list_notes(workspace, {workspace.folders.resource, true})) paths.push_back(std::move(path));
    for (const auto& path : paths) {
        if (leavings.occurs_in(file_name(path)) || is_conflict_copy(path) || ignored.hides(path)) continue;
        const auto file = workspace.root + "/" + path;
        const FileTimes times = file_times(file);
        stamps[path] = fmt::format("{} {} {}", file_size(file), times.modified, times.changed);
    }
    return stamps;
}

Inventory::Inventory(const Workspace& workspace) : file_{State{workspace}.local_file("resources.json")} {
    const Value stored = read_record_file(file_);
    for (const auto& item : stored.items())
        entries[item["path"].text()] = {item["stamp"].text(),
                                        item["hash"].text(),
                                        item["problem"].text(),
                                        item["url"].text(),
                                        item["rendition"].boolean().value_or(false),
                                        item["copy"].boolean().value_or(!item["url"].text().empty())};
}

void Inventory::save() const {
    const auto text = to_json(Value::list_of(entries, [](const auto& pair) {
        const auto& [path, entry] = pair;
        return Value::map({{"path", path},
                           {"stamp", entry.stamp},
                           {"hash", entry.hash},
                           {"problem", entry.problem},
                           {"url", entry.url},
                           {"rendition", entry.has_rendition},
                           {"copy", entry.is_copy}});
    }));
    if (text != read_file_if_any(file_).value_or("[]")) write_file(file_, text);
}

}  // namespace reme
