#include "hosts/install.hpp"

#include <unistd.h>
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/json.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "hosts/assets.hpp"
#include "hosts/host_files.hpp"

namespace reme {
namespace {

std::string servers_file(Host host) {
    if (host == Host::codex) return host_folder(host) + "/config.toml";
    return variable(folder_variable(host)) ? host_folder(host) + "/.claude.json" : resolve_path("~") + "/.claude.json";
}

std::string skill_file(Host host) { return host_folder(host) + "/skills/reme-memory/SKILL.md"; }

}  // namespace

Installation::Installation(Host host, bool adds) : host_{host}, adds_{adds} {
    const Value receipt = read_record_file(own_file(host, "installed.json"));
    made_ = receipt["made"].texts();
    skill_ = receipt["skill"].text();
    const auto program = [&](const char* name) { return adds ? sibling_program(name) : ""; };
    plan(hooks_file(host), "the hooks", [&](const std::string& text) {
        return with_hooks(text, hooks_file(host), host, program("reme-hook"), made_);
    });
    plan(servers_file(host), "the MCP server", [&](const std::string& text) {
        return host == Host::claude ? with_server_in_json(text, servers_file(host), program("reme-serve"), made_)
                                    : with_server_in_toml(text, servers_file(host), program("reme-serve"));
    });
    plan_skill();
}

Installation Installation::adding(Host host, const Value& choices) {
    Installation all{host, true};
    const auto file = own_file(host, "config.json");
    all.plan(file, "the settings", [&](const std::string& text) {
        const auto fresh = options_with(host, choices);
        return to_json(try_parse_json(text).value_or(Value{})) == to_json(parse_json(fresh, file)) ? text : fresh;
    });
    return all;
}

Installation Installation::removing(Host host) { return {host, false}; }

void Installation::plan(const std::string& file, std::string what,
                        const std::function<std::string(const std::string&)>& edit) {
    const auto original = read_file_if_any(file);
    const auto text = decode_text(original.value_or(""));
    const auto edited = edit(text);
    if (edited == text) return;
    if (original && access(file.c_str(), W_OK) != 0) throw Error{"{} is read-only", file};
    if (!original) add_once(made_, file);
    const bool goes = !adds_ && has(made_, file) && (trim(edited).empty() || trim(edited) == "{}");
    changes_.push_back(
        {file, std::move(what), goes ? std::nullopt : std::optional{encode_like(edited, original.value_or(""))}});
}

void Installation::plan_skill() {
    plan(skill_file(host_), "the skill", [&](const std::string& text) {
        if (!text.empty() && text != embedded::SKILL_md && hash_id({text}) != skill_) {
            remarks_.push_back(skill_file(host_) + " is not as ReMe wrote it, and is left alone");
            return text;
        }
        skill_ = hash_id({embedded::SKILL_md});
        add_once(made_, skill_file(host_));
        return adds_ ? std::string{embedded::SKILL_md} : "";
    });
}

void Installation::carry_out() const {
    const auto receipt = own_file(host_, "installed.json");
    if (adds_) {
        make_own_folder(host_);
        write_file(receipt, to_json(Value::map({{"made", made_}, {"skill", skill_}})) + "\n");
    }
    // A settings file is often a link into a repository of dotfiles.
    for (const auto& change : changes_)
        change.bytes ? write_file(resolve_path(change.file), *change.bytes) : remove_file(change.file);
    if (adds_) return;
    const auto folder = parent_of(skill_file(host_));
    if (rmdir(folder.c_str()) == 0) rmdir(parent_of(folder).c_str());
    remove_file(receipt);
}

std::optional<std::string> why_hooks_are_off(Host host) {
    const auto text_in = [](const std::string& file) { return decode_text(read_file_if_any(file).value_or("")); };
    if (host == Host::codex) {
        if (!has_hooks_off_in_toml(text_in(servers_file(host)))) return std::nullopt;
        return servers_file(host) + " sets hooks = false under [features], so Codex runs no hook";
    }
    // The first that has the setting decides.
    for (const auto& file :
         Strings{"/etc/claude-code/managed-settings.json", resolve_path(".claude/settings.local.json"),
                 resolve_path(".claude/settings.json"), hooks_file(host)})
        if (const auto is_off = try_parse_json(text_in(file)).value_or(Value{})["disableAllHooks"].boolean())
            return *is_off ? std::optional{file + " sets disableAllHooks, so Claude Code runs no hook"} : std::nullopt;
    return std::nullopt;
}

bool is_installed(Host host) {
    return contains(decode_text(read_file_if_any(hooks_file(host)).value_or("")), "reme-hook");
}

}  // namespace reme
