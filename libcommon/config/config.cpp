#include "config/config.hpp"

#include <unistd.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/yaml.hpp"
#include "config/assignment.hpp"
#include "config/builtin_configs.hpp"
#include "config/environment.hpp"

namespace reme {
namespace {

constexpr std::string_view default_name = "default";

const Value& descend(const Value& root, std::string_view dotted_key) {
    const Value* level = &root;
    for (const auto part : split(dotted_key, '.')) level = &(*level)[part];
    return *level;
}

std::string user_config_folder() {
    return variable("XDG_CONFIG_HOME").value_or(variable("HOME").value_or("") + "/.config") + "/reme";
}

// "default", or the full path of a file. One that another extends is looked for beside it first.
std::string locate(const std::string& name, const std::string& child) {
    if (name == default_name) return name;
    const auto context = child.empty() ? "" : child + ": extends: ";
    if (const auto lower = ascii_lower(name);
        !lower.ends_with(".yaml") && !lower.ends_with(".yml") && !lower.ends_with(".json"))
        throw Error{"{}no configuration is named '{}'; give 'default', or a .yaml, .yml or .json file", context, name};
    if (const auto beside = parent_of(child) + "/" + name; !name.starts_with('/') && exists(beside))
        return resolve_path(beside);
    if (auto path = resolve_path(name); exists(path)) return path;
    throw Error{"{}the configuration file {} does not exist", context, name};
}

// Merges the file, after those that it extends, into the configuration.
void read_layer(const std::string& file, Strings children, Config& config) {
    if (has(children, file)) throw Error{"{}: extends itself, by way of {}", file, children.back()};
    const auto text = file == default_name ? std::string{embedded::default_yaml} : decode_text(read_file(file));
    KeyLines lines;
    const Value layer =
        ascii_lower(file).ends_with(".json") ? parse_json(text, file) : parse_yaml(text, file, 1, &lines);
    if (layer.is_null()) return;
    if (!layer.is_map()) throw Error{"{}: a configuration is a map of keys to values", file};

    children.push_back(file);
    for (const auto& parent : layer["extends"].texts()) read_layer(locate(parent, file), children, config);
    config.values.merge(layer);
    for (const auto& key : layer.keys()) config.places[key] = file;
    for (const auto& [key, line] : lines) config.places[key] = fmt::format("{}:{}", file, line);
}

// Expanded text stays text, so a key of digits alone keeps its spelling. Readers of numbers accept text.
void expand(Value& value, const std::string& key, const Variables& variables, std::map<std::string, Strings>& unset) {
    if (value.is_string() && contains(value.text(), "${")) {
        auto text = expand_variables(value.text(), variables, unset[key]);
        value = text == "null" ? Value{} : Value{std::move(text)};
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

}  // namespace

const Value& Config::at(std::string_view dotted_key) const { return descend(values, dotted_key); }

const Value& Config::trusted_at(std::string_view dotted_key) const { return descend(trusted_values, dotted_key); }

void Config::fail(std::string_view dotted_key, std::string_view problem) const {
    for (auto key = dotted_key;; key = key.substr(0, key.rfind('.'))) {
        const auto place = places.find(std::string{key});
        if (place != places.end() && !place->second.starts_with(default_name))
            throw Error{"{}: {}: {}", place->second, dotted_key, problem};
        if (place != places.end() || !contains(key, ".")) throw Error{"{}: {}", dotted_key, problem};
    }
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
    const auto user_folder = user_config_folder();
    read_layer(request.name.empty() ? std::string{default_name} : locate(request.name, ""), {}, config);
    if (const auto own = user_folder + "/config.yaml"; request.name.empty() && exists(own)) read_layer(own, {}, config);

    Value overrides = Value::map();
    for (const auto& argument : request.overrides) {
        const auto [key, value] = parse_assignment(argument);
        assign(overrides, key, typed_by_look(value));
        config.places[key] = "command line";
    }

    const Variables own_variables = read_dotenv(user_folder + "/.env");
    config.found_dotenv = find_dotenv(current_folder()).value_or("");
    Variables variables = read_dotenv(config.found_dotenv);
    variables.insert(own_variables.begin(), own_variables.end());

    std::map<std::string, Strings> unset;
    config.trusted_values = config.values;
    expand(config.trusted_values, "", own_variables, unset);
    unset.clear();
    expand(config.values, "", variables, unset);
    for (const auto& [key, names] : unset)
        if (!names.empty() && descend(overrides, key).is_null())
            config.fail(key, fmt::format("${{{0}}} is not set; set it, or write ${{{0}:-fallback}}", names.front()));
    config.values.merge(overrides);
    config.trusted_values.merge(overrides);
    return config;
}

}  // namespace reme
