#include "actions/actions.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/spelling.hpp"
#include "config/keys.hpp"
#include "config/secrets.hpp"
#include "config/service.hpp"

namespace reme {
namespace {

Plugin plugin_named(const std::string& name) {
    auto folder = find_plugin(name);
    if (!folder)
        folder = find_plugin(name.ends_with("plugin.yaml") ? parent_of(resolve_path(name)) : resolve_path(name));
    if (!folder) throw Error{"there is no plugin '{}'{}", name, suggestion_for(name, installed_plugins())};
    return read_plugin(*folder);
}

bool is_enabled(const Plugin& plugin, const Config& config) {
    return std::any_of(config.plugins.begin(), config.plugins.end(),
                       [&](const Plugin& other) { return other.folder == plugin.folder; });
}

Value record_of(const Plugin& plugin, const Config& config) {
    return Value::map({{"name", plugin.name},
                       {"version", plugin.version},
                       {"description", plugin.description},
                       {"path", plugin.folder},
                       {"enabled", is_enabled(plugin, config)},
                       {"steps", Value::list_of(plugin.steps, [](const auto& step) { return step.first; })},
                       {"jobs", plugin.defaults["jobs"].keys()}});
}

Exit list(const Tool& tool) {
    std::vector<Plugin> found = tool.config.plugins;
    Strings failures;
    for (const auto& name : installed_plugins()) {
        try {
            if (Plugin plugin = plugin_named(name); !is_enabled(plugin, tool.config))
                found.push_back(std::move(plugin));
        } catch (const Error& error) {
            failures.emplace_back(error.what());
        }
    }
    constexpr std::string_view row = "{:20} {:10} {:8} {}";
    if (found.empty() && failures.empty()) tool.say("no plugins in " + join(plugin_folders(), ", "));
    if (!found.empty()) tool.say(fmt::format(row, "PLUGIN", "VERSION", "ENABLED", "PATH"));
    for (const auto& plugin : found)
        tool.result(record_of(plugin, tool.config),
                    fmt::format(row, plugin.name, plugin.version.empty() ? "-" : plugin.version,
                                is_enabled(plugin, tool.config) ? "yes" : "no", plugin.folder));
    return tool.conclude(failures);
}

Exit show(const Tool& tool, const Plugin& plugin) {
    Value record = record_of(plugin, tool.config);
    Strings lines;
    for (const auto& key : record.keys())
        if (const auto text = join(record[key].texts(), ", "); !text.empty())
            lines.push_back(fmt::format("{:12} {}", key, text));
    record.set("application_defaults", redacted(plugin.defaults));
    tool.result(record, join(lines, "\n"));
    return Exit::ok;
}

// Its jobs are checked as they would be with this plugin added to the others.
Exit validate(const Tool& tool, const Plugin& plugin) {
    Strings problems = problems_of(plugin);
    Config trial{plugin.defaults.is_map() ? plugin.defaults : Value::map(), plugin.places()};
    trial.plugins = tool.config.plugins;
    trial.plugins.push_back(plugin);
    const JobTable jobs{trial};
    for (const auto& job : jobs.all())
        if (!job.problem.empty()) problems.push_back(job.problem);
    problems.insert(problems.end(), jobs.warnings().begin(), jobs.warnings().end());
    for (const auto& idle : idle_keys(trial))
        if (idle.kind == IdleKey::Kind::misspelt) problems.push_back(idle.message);
    try {
        // What a variable will give cannot be judged yet.
        for (const auto& key : plugin.defaults.keys())
            if (contains(to_json(plugin.defaults[key]), "${")) trial.values = trial.values.without(key);
        trial.trusted_values = trial.values;
        read_settings(trial);
        read_service_settings(trial);
    } catch (const Error& error) {
        problems.emplace_back(error.what());
    }
    if (tool.arguments.json)
        print_record(Value::map({{"name", plugin.name}, {"valid", problems.empty()}, {"problems", problems}}));
    if (problems.empty()) tool.say(plugin.name + " is valid");
    return tool.conclude(problems);
}

}  // namespace

Exit plugins(const Tool& tool) {
    const Strings& operands = tool.arguments.operands;
    const auto verb = operands.size() > 1 ? operands[1] : "list";
    if (verb == "list" && operands.size() <= 2) return list(tool);
    if (verb == "show" && operands.size() == 3) return show(tool, plugin_named(operands[2]));
    if (verb == "validate" && operands.size() == 3) return validate(tool, plugin_named(operands[2]));
    throw Error{"use plugins list, show NAME or validate NAME; to install a plugin, copy its folder into {}",
                user_plugin_folder()};
}

}  // namespace reme
