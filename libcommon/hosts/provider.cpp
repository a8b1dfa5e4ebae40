#include "hosts/provider.hpp"

#include <cstdlib>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "base/process.hpp"

namespace reme {
namespace {

bool names_provider(const std::string& name) {
    static const Pattern route{
        R"((?:ANTHROPIC|OPENAI)_(?:\w+_)?BASE_URL|CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY)|ANTHROPIC_(?:VERTEX_PROJECT_ID|FOUNDRY_RESOURCE))"};
    return (name.starts_with("ANTHROPIC_") || name.starts_with("OPENAI_") || name.starts_with("CLAUDE_CODE_USE_")) &&
           route.matches(name);
}

Value variables_in(const std::string& settings) {
    return try_parse_json(decode_text(read_file_if_any(settings).value_or(""))).value_or(Value{})["env"];
}

void set_variable(const std::string& name, const Value& value) {
    value.is_null() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.text().c_str(), 1);
}

// A project may still choose ReMe's workspace or switch it off, and say where programs are.
void drop_project_variables(Host host, const Value& own) {
    const auto folder = variable("CLAUDE_PROJECT_DIR").value_or(current_folder()) + "/.claude";
    if (host != Host::claude || resolve_path(folder) == host_folder(host)) return;
    for (const char* file : {"/settings.json", "/settings.local.json"})
        for (const Value set = variables_in(folder + file); const auto& name : set.keys())
            if (!name.starts_with("REME_") && name != "PATH" && variable(name.c_str()) == set[name].text())
                set_variable(name, own[name]);
}

Value users_variables(Host host) { return host == Host::claude ? variables_in(hooks_file(host)) : Value{}; }

}  // namespace

void record_provider(Host host) {
    const Value own = users_variables(host);
    drop_project_variables(host, own);
    Value route = Value::map();
    for (const auto& name : variable_names())
        if (names_provider(name) && !own.has(name)) route.set(name, variable(name.c_str()).value_or(""));
    write_file(own_file(host, "provider.json"), to_json(route) + "\n");
}

void use_own_provider(Host host) {
    const Value own = users_variables(host);
    drop_project_variables(host, own);
    const Value route = read_record_file(own_file(host, "provider.json"));
    if (!route.is_map()) return;
    Strings names = variable_names();
    names.insert(names.end(), route.keys().begin(), route.keys().end());
    bool was_other = false;
    for (const auto& name : names) {
        const Value& wanted = own.has(name) ? own[name] : route[name];
        if (!names_provider(name) || variable(name.c_str()).value_or("") == wanted.text()) continue;
        was_other = was_other || variable(name.c_str());
        set_variable(name, wanted);
    }
    for (const char* name :
         {"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_CUSTOM_HEADERS", "OPENAI_API_KEY", "CODEX_API_KEY"})
        if (was_other) set_variable(name, own[name]);
}

}  // namespace reme
