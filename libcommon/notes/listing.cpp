#include "notes/listing.hpp"

#include "base/files.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

std::string local_time(std::int64_t nanoseconds, const Clock& clock) {
    return fmt::format("{}.{:06}", clock.text({nanoseconds / 1'000'000'000}).substr(0, 19),
                       nanoseconds / 1000 % 1'000'000);
}

void collect(const Workspace& workspace, const std::string& folder, bool recursive, Strings& paths) {
    const FolderEntries entries = entries_of(workspace, folder);
    paths.insert(paths.end(), entries.files.begin(), entries.files.end());
    if (recursive)
        for (const auto& inner : entries.folders) collect(workspace, inner, true, paths);
}

}  // namespace

FolderEntries entries_of(const Workspace& workspace, const std::string& folder) {
    if (!exists(workspace.file(folder))) throw NotFound{"directory {} does not exist", folder};
    if (!is_folder(workspace.file(folder))) throw Error{"path {} is not a directory", folder};
    FolderEntries entries;
    const auto resolved = workspace.file(folder) + "/";
    for (const auto& name : list_folder(resolved)) {
        auto path = folder.empty() ? name : fmt::format("{}/{}", folder, name);
        if (name.starts_with('.') || is_symbolic_link(resolved + name) || path == workspace.folders.metadata) continue;
        (is_folder(resolved + name) ? entries.folders : entries.files).push_back(std::move(path));
    }
    return entries;
}

FileFacts describe_file(const Workspace& workspace, const Clock& clock, const std::string& path) {
    const auto file = workspace.file(path);
    if (!exists(file)) throw NotFound{"{} not found", path};
    const FileTimes times = file_times(file);
    return {is_folder(file), file_size(file), local_time(times.modified, clock), local_time(times.changed, clock)};
}

std::string_view media_type_of(std::string_view path) {
    constexpr std::pair<std::string_view, std::string_view> types[] = {
        {".md", "text/markdown"},      {".txt", "text/plain"},        {".csv", "text/csv"},
        {".html", "text/html"},        {".json", "application/json"}, {".jsonl", "application/jsonl"},
        {".yaml", "application/yaml"}, {".yml", "application/yaml"},  {".pdf", "application/pdf"},
        {".png", "image/png"},         {".jpg", "image/jpeg"},        {".jpeg", "image/jpeg"},
        {".webp", "image/webp"},       {".gif", "image/gif"},         {".bmp", "image/bmp"},
        {".tiff", "image/tiff"},       {".heic", "image/heic"},       {".svg", "image/svg+xml"},
        {".avif", "image/avif"}};
    const auto lower = ascii_lower(path);
    for (const auto& [extension, type] : types)
        if (lower.ends_with(extension)) return type;
    return {};
}

Strings list_notes(const Workspace& workspace, const ListRequest& request) {
    Strings paths;
    collect(workspace, request.folder, request.recursive, paths);

    Strings endings;
    for (const auto& listed : request.extensions)
        for (const auto extension : split(listed, ','))
            if (!trim(extension, ". ").empty()) endings.push_back("." + ascii_lower(trim(extension, ". ")));
    std::vector<std::pair<std::int64_t, std::string>> order;
    for (auto& path : paths)
        if (endings.empty() || std::any_of(endings.begin(), endings.end(),
                                           [&](const auto& ending) { return ascii_lower(path).ends_with(ending); }))
            order.emplace_back(request.newest_first ? -file_times(workspace.root + "/" + path).modified : 0, path);
    std::sort(order.begin(), order.end());
    paths.clear();
    for (auto& [time, path] : order) paths.push_back(std::move(path));
    return paths;
}

}  // namespace reme
