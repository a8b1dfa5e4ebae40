#include "config/config.hpp"

#include <unistd.h>

#include <utility>
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/yaml.hpp"
#include "config/assignment.hpp"
#include "config/builtin_configs.hpp"
#include "config/environment.hpp"
#include "config/trust.hpp"

namespace reme {
namespace {

constexpr std::string_view default_name = "default";

const Value& descend(const Value& root, std::string_view dotted_key) {
    const Value* level = &root;
    for (const auto part : split(dotted_key, '.')) level = &(*level)[part];
    return *level;
}

std::optional<std::string_view> built_in(std::string_view name) {
    for (const auto& [known, text] : {std::pair{default_name, embedded::default_yaml},
                                      {"demo", embedded::demo_yaml},
                                      {"classifier_demo", embedded::classifier_demo_yaml},
                                      {"cookbook", embedded::cookbook_yaml}})
        if (name == known) return text;
    return std::nullopt;
}

// A built-in name, or the full path of a file. One that another extends is looked for beside it first.
std::string locate(const std::string& name, const std::string& child) {
    if (built_in(name)) return name;
    const auto context = child.empty() ? "" : child + ": extends: ";
    if (const auto lower = ascii_lower(name);
        !lower.ends_with(".yaml") && !lower.ends_with(".yml") && !lower.ends_with(".json"))
        throw Error{
            "{}no configuration is named '{}'; give default, demo, classifier_demo, cookbook, or a .yaml, .yml or .json file",
            context, name};
    if (const auto beside = parent_of(child) + "/" + name; !name.starts_with('/') && exists(beside))
        return resolve_path(beside);
    if (auto path = resolve_path(name); exists(path)) return path;
    throw Error{"{}the configuration file {} does not exist", context, name};
}

// Most JSON is YAML too, whose reader gives the lines.
KeyLines lines_of_json(const std::string& text) {
    KeyLines lines;
    try {
        parse_yaml(replace_all(text, "\t", " "), {}, 1, &lines);
    } catch (const Error&) {
        lines.clear();
    }
    return lines;
}

// Merges the file, after those that it extends, into the configuration.
void read_layer(const std::string& file, Strings children, Config& config) {
    if (has(children, file)) throw Error{"{}: extends itself, by way of {}", file, children.back()};
    const auto text = built_in(file) ? std::string{*built_in(file)} : decode_text(read_file(file));
    KeyLines lines;
    Value layer = ascii_lower(file).ends_with(".json") ? parse_json(text, file) : parse_yaml(text, file, 1, &lines);
    if (lines.empty()) lines = lines_of_json(text);
    if (layer.is_null()) return;
    if (!layer.is_map()) throw Error{"{}: a configuration is a map of keys to values", file};

    children.push_back(file);
    for (const auto& parent : layer["extends"].texts()) read_layer(locate(parent, file), children, config);
    if (layer["plugins"].is_list())
        for (auto& plugin : layer.set("plugins", Value{layer["plugins"]}).items())
            if (plugin.text().starts_with("./") || plugin.text().starts_with("../"))
                plugin = parent_of(file) + "/" + plugin.text();
    config.values.merge(layer);
    for (const auto& key : layer.keys()) config.places[key] = file;
    for (const auto& [key, line] : lines) config.places[key] = fmt::format("{}:{}", file, line);
}

// Only where that keeps the spelling, so that a key of digits alone comes through whole.
Value typed_again(std::string text) {
    Value typed = try_parse_json(text).value_or(Value{text});
    if (typed.is_string() || (!typed.text().empty() && typed.text() != text)) return text;
    return typed;
}

void expand(Value& value, const std::string& key, const Variables& variables, std::map<std::string, Strings>& unset) {
    if (value.is_string() && contains(value.text(), "${")) {
        value = typed_again(expand_variables(value.text(), variables, unset[key]));
        return;
    }
    for (std::size_t i = 0; i < value.items().size(); ++i) {
        const auto inner = value.is_list() ? key : (key.empty() ? key : key + ".") + value.keys()[i];
        expand(value.items()[i], inner, variables, unset);
    }
}

Variables read_dotenv(const std::string& path) {
    if (path.empty() || access(path.c_str(), R_OK) != 0) return {};
    return parse_dotenv(decode_text(read_file_if_any(path).value_or("")));
}

void add_plugins(const Strings& names, Config& config) {
    Strings missing;
    for (const auto& name : names)
        if (!find_plugin(name)) missing.push_back(name);
    if (!missing.empty())
        config.fail("plugins", fmt::format("lacks {}; a plugin is a folder with a plugin.yaml in {}",
                                           join(missing, ", "), user_plugin_folder()));
    Value values = Value::map();
    std::map<std::string, std::string> places;
    for (const auto& name : names) {
        Plugin plugin = read_plugin(*find_plugin(name));
        for (const auto& other : config.plugins) {
            if (other.folder == plugin.folder) config.fail("plugins", fmt::format("names {} twice", name));
            for (const auto& [step, command] : plugin.steps)
                if (other.steps.contains(step))
                    config.fail("plugins", fmt::format("{} and {} both have a step {}", other.name, plugin.name, step));
        }
        for (const auto& [key, place] : plugin.places()) places[key] = place;
        if (plugin.defaults.is_map()) values.merge(plugin.defaults);
        config.plugins.push_back(std::move(plugin));
    }
    values.merge(config.values);
    config.values = std::move(values);
    config.places.merge(places);
}

}  // namespace

const Value& Config::at(std::string_view dotted_key) const { return descend(values, dotted_key); }

const Value& Config::trusted_at(std::string_view dotted_key) const { return descend(trusted_values, dotted_key); }

std::string Config::describe(std::string_view dotted_key, std::string_view problem) const {
    for (auto key = dotted_key;; key = key.substr(0, key.rfind('.'))) {
        auto place = places.find(std::string{key});
        if (const auto inner = places.lower_bound(fmt::format("{}.", key));
            place == places.end() && key == dotted_key && inner != places.end() &&
            inner->first.starts_with(fmt::format("{}.", key)))
            place = inner;
        if (place != places.end() && !place->second.starts_with(default_name))
            return fmt::format("{}: {}: {}", place->second, dotted_key, problem);
        if (place != places.end() || !contains(key, ".")) return fmt::format("{}: {}", dotted_key, problem);
    }
}

void Config::fail(std::string_view dotted_key, std::string_view problem) const {
    throw Error{"{}", describe(dotted_key, problem)};
}

std::optional<bool> Config::flag(std::string_view dotted_key) const {
    const Value& value = at(dotted_key);
    if (!value.is_null() && !value.boolean()) fail(dotted_key, "must be true or false");
    return value.boolean();
}

std::string Config::text(std::string_view dotted_key, std::string_view fallback) const {
    const Value& value = at(dotted_key);
    if (value.is_list() || value.is_map()) fail(dotted_key, "must be text");
    return value.text().empty() ? std::string{fallback} : value.text();
}

double Config::number(std::string_view dotted_key, double fallback, double minimum) const {
    const Value& value = at(dotted_key);
    if (value.is_null() || (value.is_string() && value.text().empty())) return fallback;
    const auto number = value.number();
    if (!number || *number < minimum || *number > 1e9)
        fail(dotted_key, fmt::format("must be a number from {} to 1000000000", minimum));
    return *number;
}

Config load_config(const ConfigRequest& request) {
    Config config;
    config.values = Value::map();
    const auto own_folder = user_folder("XDG_CONFIG_HOME", ".config");
    read_layer(request.name.empty() ? std::string{default_name} : locate(request.name, ""), {}, config);
    if (const auto own = own_folder + "/config.yaml"; request.name.empty() && exists(own)) read_layer(own, {}, config);

    Value overrides = Value::map();
    for (const auto& argument : request.overrides) {
        const auto [key, value] = parse_assignment(argument);
        assign(overrides, key, typed_by_look(value));
        config.places[key] = "command line";
    }

    const Variables own_variables = read_dotenv(own_folder + "/.env");
    if (request.look_for_dotenv) config.found_dotenv = find_dotenv(current_folder()).value_or("");
    Variables variables = read_dotenv(config.found_dotenv);
    variables.insert(own_variables.begin(), own_variables.end());

    std::map<std::string, Strings> unset;
    Value plugins = (overrides.has("plugins") ? overrides : config.values)["plugins"];
    expand(plugins, "plugins", own_variables, unset);
    if (plugins.is_map()) config.fail("plugins", "must be a list of names");
    if (!plugins.texts().empty()) add_plugins(plugins.texts(), config);
    config.trusted_values = config.values;
    expand(config.trusted_values, "", own_variables, unset);
    if (!config.found_dotenv.empty() && !is_trusted(parent_of(config.found_dotenv))) {
        const auto found = std::exchange(config.found_dotenv, {});
        Value with_it = config.values;
        expand(with_it, "", std::exchange(variables, own_variables), unset);
        if (to_json(with_it) != to_json(config.trusted_values)) config.ignored_dotenv = found;
    }
    unset.clear();
    expand(config.values, "", variables, unset);
    for (const auto& [key, names] : unset)
        if (!names.empty() && descend(overrides, key).is_null())
            config.fail(
                key, fmt::format(
                         "${{{0}}} is not set; set it, or write ${{{0}:-fallback}}{1}", names.front(),
                         config.ignored_dotenv.empty() ? "" : ", or run 'reme trust' to use " + config.ignored_dotenv));
    config.values.merge(overrides);
    config.trusted_values.merge(overrides);
    return config;
}

}  // namespace reme
