#include "notes/copies.hpp"

#include <fmt/format.h>
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

constexpr std::string_view copies_folder = ".state/local/copies";

std::string record_file(const Workspace& workspace, const Copy& copy) { return workspace.file(copy.folder + ".json"); }

// The paths are not recorded, since forgetting may take a file away or rename it.
void save_record(const Workspace& workspace, const Copy& copy) {
    write_file(record_file(workspace, copy), to_json(Value::map({{"verb", copy.verb},
                                                                 {"time", copy.time.seconds},
                                                                 {"last_commit", copy.last_commit},
                                                                 {"spent", copy.is_spent}})));
}

void collect_paths(const std::string& folder, const std::string& prefix, Strings& paths) {
    for (const auto& name : list_folder(folder))
        if (const auto file = fmt::format("{}/{}", folder, name); is_folder(file))
            collect_paths(file, prefix + name + "/", paths);
        else
            paths.push_back(prefix + name);
}

}  // namespace

std::vector<Copy> list_copies(const Workspace& workspace) {
    std::vector<Copy> copies;
    for (const auto& name : list_folder(workspace.file(copies_folder))) {
        if (!parse_integer(name)) continue;
        Copy& copy = copies.emplace_back(Copy{fmt::format("{}/{}", copies_folder, name)});
        const Value record = read_record_file(record_file(workspace, copy));
        copy.verb = record["verb"].text();
        copy.time = {record["time"].integer().value_or(0)};
        copy.last_commit = record["last_commit"].text();
        copy.is_spent = record["spent"].boolean().value_or(true);  // with no record, it was cut short
        collect_paths(workspace.file(copy.folder), {}, copy.paths);
    }
    return copies;
}

void make_copy(const Workspace& workspace, Copy copy) {
    std::int64_t last = 0;
    bool drops = true;  // the oldest come first
    for (const auto& name : list_folder(workspace.file(copies_folder))) {
        if (!name.ends_with(".json")) continue;
        last = parse_integer(file_stem(name)).value_or(last);
        const auto old = workspace.file(fmt::format("{}/{}", copies_folder, file_stem(name)));
        drops = drops && copy.time.seconds - read_record_file(old + ".json")["time"].integer().value_or(0) >
                             std::int64_t{days_to_keep_copies} * 86400;
        if (!drops) continue;
        remove_folder(old);
        remove_file(old + ".json");
    }
    copy.folder = fmt::format("{}/{:08}", copies_folder, last + 1);
    remove_folder(workspace.file(copy.folder));
    for (const auto& path : copy.paths)
        copy_file(workspace.file(path), workspace.root + "/" + copy.folder + "/" + path);
    save_record(workspace, copy);
}

void mark_spent(const Workspace& workspace, Copy copy) {
    copy.is_spent = true;
    save_record(workspace, copy);
}

}  // namespace reme
