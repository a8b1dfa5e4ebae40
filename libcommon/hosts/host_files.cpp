#include "hosts/host_files.hpp"

#include <toml++/toml.h>
#include "base/error.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"
#include "base/shell.hpp"

namespace reme {
namespace {

constexpr std::string_view block_begin = "# Added by reme-hook install; reme-hook uninstall removes it.\n";
constexpr std::string_view block_end = "# End of what reme-hook added.\n";

// JavaScript writes half an emoji as an escape that our parser refuses, so this noncharacter stands in for its
// backslash.
constexpr std::string_view surrogate_mask = "\xef\xb7\x90";

// Codex hands a server only the variables that are listed, and a dream may need a model's key, and a sync
// the SSH agent.
constexpr std::string_view server_variables =
    "CODEX_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME REME_DISABLE REME_MODELS REME_TOKEN REME_WORKSPACE CODEX_API_KEY "
    "OPENAI_API_KEY LLM_API_KEY LLM_BASE_URL LLM_MODEL_NAME LLM_BACKEND LLM_COMMAND EMBEDDING_API_KEY "
    "EMBEDDING_BASE_URL EMBEDDING_MODEL_NAME EMBEDDING_BACKEND HTTPS_PROXY NO_PROXY https_proxy no_proxy SSH_AUTH_SOCK";

// With the seconds that the host allows each. Only recall uses more than a moment.
constexpr std::pair<const char*, int> events[] = {{"SessionStart", 15},  {"UserPromptSubmit", 125}, {"Stop", 10},
                                                  {"SubagentStop", 10},  {"PreCompact", 10},        {"SessionEnd", 3},
                                                  {"SubagentStart", 15}, {"PostToolUseFailure", 15}};

Value object_in(const std::string& text, const std::string& file) {
    static const Pattern escape{R"(\\\\|\\(u[dD][89a-fA-F]))"};
    const auto masked = escape.replace(text, [](const Pattern::Groups& found) {
        return found[1].empty() ? std::string{found[0]} : fmt::format("{}{}", surrogate_mask, found[1]);
    });
    Value settings = trim(text).empty() ? Value::map() : parse_json(masked, file);
    if (!settings.is_map()) throw Error{"{}: should hold a JSON object", file};
    return settings;
}

// As it was if nothing changed, and else with its indentation.
std::string rewritten(const Value& settings, const std::string& text, const std::string& file) {
    static const Pattern indentation{R"((?m)^[ \t]+)"};
    if (to_json(settings) == to_json(object_in(text, file))) return text;
    const auto found = indentation.find(text);
    const bool is_one_line = found.empty() && trim(text).size() > 2 && !contains(trim(text), "\n");
    const auto fresh = indentation.replace(
        to_json(settings, is_one_line ? Indent::no : Indent::yes),
        [&](const Pattern::Groups& spaces) { return replace_all(spaces[0], "  ", found.empty() ? "  " : found[0]); });
    return replace_all(fresh, surrogate_mask, "\\") + (text.empty() || text.ends_with('\n') ? "\n" : "");
}

// Gives the entry to `edit`, making it if need be, and takes it out again if we made it and it is left empty.
void edit_entry(Value& parent, const std::string& key, const Value& empty, const std::string& file, Strings& made,
                const std::function<void(Value&)>& edit) {
    if (parent.has(key) && parent[key].kind() != empty.kind())
        throw Error{"{}: \"{}\" should be {}", file, key, empty.is_map() ? "an object" : "a list"};
    if (!parent.has(key)) add_once(made, key);
    Value entry = parent.has(key) ? parent[key] : empty;
    edit(entry);
    parent.set(key, entry);
    if (entry.items().empty() && has(made, key)) parent = parent.without(key);
}

bool is_our_handler(const Value& handler, Host host) {
    const Strings words = shell_words(handler["command"].text());
    return words.size() == 2 && file_name(words[0]) == "reme-hook" && words[1] == name_of(host);
}

// Codex ties the user's trust to an entry's place, so ours is changed where it stands, or goes last.
void put_handler(Value& groups, const Value& wanted, Host host) {
    bool is_placed = wanted.is_null();
    Value kept = Value::list();
    for (Value group : groups.items()) {
        Value handlers = Value::list();
        for (const auto& handler : group["hooks"].items())
            if (!is_our_handler(handler, host))
                handlers.push(handler);
            else if (!std::exchange(is_placed, true))
                handlers.push(wanted);
        if (!group["hooks"].items().empty() && group.set("hooks", handlers).items().empty()) continue;
        kept.push(group);
    }
    if (!is_placed) kept.push(Value::map({{"hooks", Value::list({wanted})}}));
    groups = kept;
}

toml::table parse_toml(const std::string& text, const std::string& file) {
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw Error{"{}:{}: not valid TOML: {}", file, error.source().begin.line, error.description()};
    }
}

Error name_is_taken(const std::string& file) {
    return Error{"{} has another MCP server named reme; remove or rename it first", file};
}

// Codex may have put tables of its own between the comments, such as the trust in our hooks, and those stay.
std::string without_block(const std::string& text) {
    const auto begin = text.find(block_begin);
    if (begin == std::string::npos) return text;
    std::string kept = text.substr(0, begin);
    if (kept.ends_with("\n\n")) kept.pop_back();
    bool is_ours = true;
    for (const auto line : split_lines(std::string_view{text}.substr(begin + block_begin.size()))) {
        const bool is_end = trim(line) == trim(block_end);
        if (trim(line).starts_with('['))
            is_ours = trim(line).starts_with("[mcp_servers.reme]") || trim(line).starts_with("[mcp_servers.reme.");
        if (!is_ours && !is_end) kept.append(line).push_back('\n');
        is_ours = is_ours && !is_end;
    }
    return kept;
}

}  // namespace

std::string with_hooks(const std::string& text, const std::string& file, Host host, const std::string& program,
                       Strings& made) {
    Value settings = object_in(text, file);
    edit_entry(settings, "hooks", Value::map(), file, made, [&](Value& hooks) {
        for (const auto& [event, seconds] : events) {
            if (host == Host::codex && std::string_view{event} == "PostToolUseFailure")
                continue;  // it has no such event
            const Value handler = Value::map({{"type", "command"},
                                              {"command", fmt::format("{} {}", shell_word(program), name_of(host))},
                                              {"timeout", seconds}});
            edit_entry(hooks, event, Value::list(), file, made,
                       [&](Value& groups) { put_handler(groups, program.empty() ? Value{} : handler, host); });
        }
    });
    return rewritten(settings, text, file);
}

std::string with_server_in_json(const std::string& text, const std::string& file, const std::string& program,
                                Strings& made) {
    Value settings = object_in(text, file);
    edit_entry(settings, "mcpServers", Value::map(), file, made, [&](Value& servers) {
        const bool is_foreign = servers.has("reme") && !has(servers["reme"]["args"].texts(), "--for=claude");
        if (is_foreign && !program.empty()) throw name_is_taken(file);
        if (!is_foreign && program.empty()) servers = servers.without("reme");
        if (!program.empty())
            servers.merge(Value::map({{"reme", Value::map({{"type", "stdio"},
                                                           {"command", program},
                                                           {"args", Strings{"--stdio", "--for=claude"}}})}}));
    });
    return rewritten(settings, text, file);
}

std::string with_server_in_toml(const std::string& text, const std::string& file, const std::string& program) {
    constexpr std::string_view table = "[mcp_servers.reme]";
    const toml::table before = parse_toml(text, file);
    const bool is_ours = before["mcp_servers"]["reme"]["args"][1] == "--for=codex";
    if (is_ours && before["mcp_servers"]["reme"]["command"] == program) return text;
    // An editor may have dropped the comments.
    std::string edited = without_block(is_ours && !contains(text, block_begin)
                                           ? replace_all(text, table, fmt::format("{}{}", block_begin, table))
                                           : text);
    if (program.empty()) return edited;
    if (parse_toml(edited, file)["mcp_servers"]["reme"]) throw name_is_taken(file);
    if (!edited.empty()) edited += edited.ends_with('\n') ? "\n" : "\n\n";
    Strings variables;
    for (const auto name : split(server_variables, ' ')) variables.emplace_back(name);
    if (const auto* providers = before["model_providers"].as_table())
        for (const auto& [name, provider] : *providers)
            if (const auto key = provider.at_path("env_key").value<std::string>()) add_once(variables, *key);
    // JSON's strings and lists are TOML's too.
    edited += fmt::format(
        "{}{}\ncommand = {}\nargs = [\"--stdio\", \"--for=codex\"]\ntool_timeout_sec = 3600\nenv_vars = {}\n{}",
        block_begin, table, to_json(program), to_json(variables), block_end);
    try {
        parse_toml(edited, file);
    } catch (const Error&) {
        throw Error{
            "{} defines mcp_servers on one line, so that no server can be added; write it as [mcp_servers.NAME] tables",
            file};
    }
    return edited;
}

bool has_hooks_off_in_toml(const std::string& text) {
    try {
        const toml::table settings = toml::parse(text);
        return !settings["features"]["hooks"].value_or(settings["features"]["codex_hooks"].value_or(true));
    } catch (const toml::parse_error&) {
        return false;  // Codex says so itself
    }
}

}  // namespace reme
