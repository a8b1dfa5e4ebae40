#pragma once
#include <map>
#include <optional>
#include <string>

#include "base/value.hpp"
#include "base/yaml.hpp"

namespace reme {

// A folder with a plugin.yaml. It does nothing until a configuration names it.
struct Plugin {
    std::string name;
    std::string folder;
    std::string version;
    std::string description;
    Value defaults;                        // a piece of configuration
    KeyLines lines;                        // of plugin.yaml
    std::map<std::string, Strings> steps;  // each a program and its arguments

    std::string file() const { return folder + "/plugin.yaml"; }

    // "file:line" for each dotted key of its defaults.
    std::map<std::string, std::string> places() const;
};

// Where a user is told to put a plugin.
std::string user_plugin_folder();

// Where plugins are looked for, in order. Never in a workspace.
Strings plugin_folders();

// The folder of the plugin of that name, or at that path if it has a slash.
std::optional<std::string> find_plugin(const std::string& name);

// Of all that can be found by name, sorted.
Strings installed_plugins();

// Throws, naming the line and the key, if plugin.yaml is not valid.
Plugin read_plugin(const std::string& folder);

// What would keep its steps from running.
Strings problems_of(const Plugin& plugin);

}  // namespace reme
