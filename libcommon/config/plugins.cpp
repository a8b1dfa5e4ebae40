#include "config/plugins.hpp"

#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "base/spelling.hpp"

namespace reme {
namespace {

std::string place_of(const Plugin& plugin, const std::string& key) {
    const auto line = plugin.lines.find(key);
    return fmt::format("{}{}: {}", plugin.file(), line == plugin.lines.end() ? "" : fmt::format(":{}", line->second),
                       key);
}

// A word that names a file of the plugin is that file; a program that does not is looked for on PATH.
void read_steps(const Value& manifest, const std::string& key, Plugin& plugin) {
    const Value& steps = manifest[key];
    if (!steps.is_null() && !steps.is_map())
        throw Error{"{}: must be a map of names to programs", place_of(plugin, key)};
    for (const auto& name : steps.keys()) {
        Strings command = steps[name].texts();
        if (command.empty())
            throw Error{"{}: must be a program, or a list of a program and its arguments",
                        place_of(plugin, key + "." + name)};
        for (auto& word : command)
            if (const auto own = normal_path(plugin.folder + "/" + word);
                !word.starts_with('/') &&
                ((exists(own) && !is_folder(own)) || (&word == command.data() && contains(word, "/"))))
                word = own;
        plugin.steps[name] = std::move(command);
    }
}

}  // namespace

std::map<std::string, std::string> Plugin::places() const {
    constexpr std::string_view prefix = "application_defaults.";
    std::map<std::string, std::string> found;
    for (const auto& [key, line] : lines)
        if (key.starts_with(prefix)) found[key.substr(prefix.size())] = fmt::format("{}:{}", file(), line);
    return found;
}

std::string user_plugin_folder() { return user_folder("XDG_CONFIG_HOME", ".config") + "/plugins"; }

Strings plugin_folders() {
    Strings folders;
    const auto listed = variable("REME_PLUGIN_PATH").value_or("");
    for (const auto folder : split(listed, ':'))
        if (!folder.empty()) folders.emplace_back(folder);
    folders.push_back(user_plugin_folder());
    folders.push_back(user_folder("XDG_DATA_HOME", ".local/share") + "/plugins");
    folders.push_back(parent_of(parent_of(own_program())) + "/share/reme/plugins");
    return folders;
}

std::optional<std::string> find_plugin(const std::string& name) {
    Strings candidates{name};
    if (!contains(name, "/") && name != ".") {
        candidates = plugin_folders();
        for (auto& folder : candidates) folder += "/" + name;
    }
    for (const auto& candidate : candidates)
        if (auto folder = resolve_path(candidate); exists(folder + "/plugin.yaml")) return folder;
    return std::nullopt;
}

Strings installed_plugins() {
    std::set<std::string> names;
    for (const auto& folder : plugin_folders())
        for (const auto& name : list_folder(folder))
            if (exists(fmt::format("{}/{}/plugin.yaml", folder, name))) names.insert(name);
    return {names.begin(), names.end()};
}

Plugin read_plugin(const std::string& folder) {
    Plugin plugin{std::string{file_name(folder)}, folder};
    const Value manifest = parse_yaml(decode_text(read_file(plugin.file())), plugin.file(), 1, &plugin.lines);
    if (!manifest.is_map()) throw Error{"{}: must be a map, with steps or application_defaults", plugin.file()};
    const Strings known{"name", "version", "description", "steps", "backends", "application_defaults"};
    for (const auto& key : manifest.keys())
        if (!has(known, key))
            throw Error{"{}: is not a key of a plugin{}", place_of(plugin, key), suggestion_for(key, known)};
    plugin.version = manifest["version"].text();
    plugin.description = one_line(manifest["description"].text());
    plugin.defaults = manifest["application_defaults"];
    if (!plugin.defaults.is_null() && !plugin.defaults.is_map())
        throw Error{"{}: must be a map of keys to values", place_of(plugin, "application_defaults")};
    for (const char* key : {"plugins", "extends"})
        if (plugin.defaults.has(key))
            throw Error{"{}: a plugin cannot set this", place_of(plugin, std::string{"application_defaults."} + key)};
    for (const char* key : {"backends", "steps"}) read_steps(manifest, key, plugin);
    return plugin;
}

Strings problems_of(const Plugin& plugin) {
    Strings problems;
    for (const auto& [name, command] : plugin.steps) {
        const auto& program = command.front();
        if (can_run(program)) continue;
        const auto* reason = exists(program) && contains(program, "/") ? "is not executable; run chmod +x on it"
                             : contains(program, ":")
                                 ? "names a Python class, and a step is a program with JSON on stdio"
                                 : "cannot be found";
        const auto key = plugin.lines.contains("steps." + name) ? "steps." + name : "backends." + name;
        problems.push_back(fmt::format("{}: {} {}", place_of(plugin, key), program, reason));
    }
    return problems;
}

}  // namespace reme
