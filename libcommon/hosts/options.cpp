#include "hosts/options.hpp"

#include "base/clock.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/lock.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "base/spelling.hpp"
#include "hosts/assets.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

// Why the value will not do; empty if it will.
std::string problem_with(const std::string& key, const Value& value) {
    static const Pattern url{R"(https?://[^\s/@?#]+(?:/[^\s?#]*)?)"};
    static const Pattern daily{R"(\s*[0-5]?\d\s+(?:[01]?\d|2[0-3])\s+\*\s+\*\s+\*\s*)"};
    const Value& schema = option_schemas()[key];
    if (schema.is_null()) return "is not a setting" + suggestion_for(key, option_schemas().keys());
    const auto& type = schema["type"].text();
    const auto& text = value.text();
    if (type == "boolean") return value.kind() == Value::Kind::boolean ? "" : "must be true or false";
    if (type == "array")
        return value.is_list() && value.texts().size() == value.items().size() ? "" : "must be a list of names";
    if (type != "string") {
        const bool fits = value.kind() == Value::Kind::number && (type == "number" || value.integer()) &&
                          value.number() >= schema["minimum"].number() &&
                          (!schema.has("maximum") || value.number() <= schema["maximum"].number());
        return fits ? ""
                    : fmt::format("must be a {} from {}{}", type == "number" ? "number" : "whole number",
                                  schema["minimum"].text(),
                                  schema.has("maximum") ? " to " + schema["maximum"].text() : "");
    }
    if (!value.is_string()) return "must be text";
    if (schema.has("enum") && !has(schema["enum"].texts(), text))
        return "must be " + join(schema["enum"].texts(), " or ");
    if (key == "mcpUrl" && !text.empty() && !url.matches(text))
        return "must be an http or https address with no password, query or fragment";
    if (key == "dreamCron" && !daily.matches(text)) return "must be 'MINUTE HOUR * * *', such as '0 23 * * *'";
    if (key == "workspace" && !text.empty() && !text.starts_with('/') && !text.starts_with("~/"))
        return "must be an absolute path";
    try {
        if (key == "timezone") require_zone(text);
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

// A misspelling of one counts too.
bool guards_privacy(const std::string& key) {
    const Strings guards{"mcpUrl", "workspace", "autoMemoryEnabled", "excludeProjects"};
    return has(guards, key) || (!option_schemas().has(key) && !suggestion_for(key, guards).empty());
}

Value saved_values(Host host) {
    const auto file = own_file(host, "config.json");
    const auto text = decode_text(read_file_if_any(file).value_or(""));
    Value saved = trim(text).empty() ? Value::map() : parse_json(text, file);
    if (!saved.is_map()) throw Error{"{}: should hold a JSON object", file};
    return saved;
}

}  // namespace

const Value& option_schemas() {
    static const Value schemas = parse_json(embedded::settings_json, "settings.json");
    return schemas;
}

HostOptions read_options(Host host) {
    HostOptions own;
    Value& values = own.values;
    bool has_limit = false;
    for (const auto& key : option_schemas().keys()) values.set(key, option_schemas()[key]["default"]);
    try {
        const Value saved = saved_values(host);
        for (const auto& key : saved.keys()) {
            if (saved[key].is_null()) continue;
            if (const auto problem = problem_with(key, saved[key]); problem.empty()) {
                values.set(key, saved[key]);
                has_limit = has_limit || key == "searchLimit";
            } else {
                own.problems.push_back(
                    fmt::format("{}: {} {}", own_file(host, "config.json"), shorten(key, 40), problem));
                own.is_unsafe = own.is_unsafe || guards_privacy(key);
            }
        }
    } catch (const Error& error) {
        own.problems.emplace_back(error.what());
        own.is_unsafe = true;
    }
    const auto flag = [&](const char* key) { return values[key].boolean().value_or(false); };
    const auto number = [&](const char* key) { return values[key].number().value_or(0); };
    own.service_url = values["mcpUrl"].text();
    own.workspace = values["workspace"].text();
    if (values["model"].text() == "host") own.writer = HostOptions::Writer::host;
    if (values["model"].text() == "configured") own.writer = HostOptions::Writer::configured;
    own.recalls = flag("autoRecall");
    own.records = flag("autoMemoryEnabled");
    own.dreams = flag("autoDreamEnabled");
    own.root_agents_only = flag("rootAgentsOnly");
    own.batch_turns = static_cast<std::size_t>(number("autoMemoryInterval"));
    own.search_limit = static_cast<std::size_t>(number("searchLimit"));
    own.question_limit = has_limit ? own.search_limit : 6 * own.search_limit;
    own.context_bytes = static_cast<std::size_t>(number("contextMaxBytes"));
    own.min_score = number("recallMinScore");
    own.in_chinese = values["language"].text() == "zh";
    own.timezone = values["timezone"].text();
    own.dream_cron = values["dreamCron"].text();
    own.dream_hint = values["dreamHint"].text();
    own.excluded = values["excludeProjects"].texts();
    own.extra_tools = values["extraTools"].texts();
    own.request_seconds = number("requestTimeoutMs") / 1000;
    own.background_seconds = number("backgroundTimeoutMs") / 1000;
    own.shutdown_seconds = number("shutdownTimeoutMs") / 1000;
    return own;
}

bool has_chosen_model(Host host) { return saved_values(host).has("model"); }

std::optional<std::string_view> HostOptions::why_off(const std::string& project, const std::string& folder) const {
    if (is_disabled()) return "the user has switched ReMe off here with REME_DISABLE";
    if (is_paused()) return "the user has paused ReMe";
    if (excludes(project, folder)) return "this project is in excludeProjects";
    return std::nullopt;
}

bool HostOptions::excludes(const std::string& project, const std::string& folder) const {
    if (excluded.empty()) return false;
    // A project keeps its first name, and the user may know the checkout by its present one.
    const auto checkout = folder.starts_with('/') ? find_checkout(normal_path(folder)) : std::nullopt;
    const Strings names{project, checkout ? project_of_checkout(*checkout) : ""};
    return std::ranges::any_of(excluded, [&](const std::string& entry) {
        if (entry.starts_with('/') || entry.starts_with('~'))
            return (!folder.empty() && is_under(resolve_path(folder), resolve_path(entry))) ||
                   is_under(project, resolve_path(entry));
        const auto wanted = ascii_lower(contains(entry, "/") ? project_of_remote(entry) : entry);
        const auto is_wanted = [&](const std::string& name) {
            return ascii_lower("/" + name).ends_with("/" + wanted) || wanted == ascii_lower(project_name(name));
        };
        return std::ranges::any_of(names, is_wanted) ||
               ((project.empty() || !checkout) && contains(ascii_lower(folder) + "/", "/" + wanted + "/"));
    });
}

std::string HostOptions::endpoint() const { return service_url.empty() ? "" : hash_id({service_url}); }

std::string options_with(Host host, const Value& patch) {
    Value saved = saved_values(host);
    for (const auto& key : patch.keys()) {
        if (const auto problem = problem_with(key, patch[key]); !problem.empty())
            throw Error{"{} {}", shorten(key, 40), problem};
        saved.set(key, patch[key]);
    }
    return to_json(saved, Indent::yes) + "\n";
}

void update_options(Host host, const Value& patch) {
    make_own_folder(host);
    const Lock lock{own_file(host, "config.lock")};
    write_file(resolve_path(own_file(host, "config.json")), options_with(host, patch));
}

}  // namespace reme
