#include "hosts/host.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/path.hpp"

namespace reme {
namespace {

std::string pause_file() { return user_folder("XDG_STATE_HOME", ".local/state") + "/paused"; }

std::string own_folder(Host host) {
    return host == Host::other ? user_folder("XDG_STATE_HOME", ".local/state") + "/other" : host_folder(host) + "/reme";
}

}  // namespace

std::string_view name_of(Host host) {
    return host == Host::claude ? "claude" : host == Host::codex ? "codex" : "other";
}

std::string_view title_of(Host host) {
    return host == Host::claude ? "Claude Code" : host == Host::codex ? "Codex" : "Other hosts";
}

Host parse_host(std::string_view name) {
    for (const Host host : all_hosts)
        if (name == name_of(host)) return host;
    throw Error{"'{}' is not a host; use claude or codex", shorten(name, 40)};
}

const char* folder_variable(Host host) { return host == Host::claude ? "CLAUDE_CONFIG_DIR" : "CODEX_HOME"; }

std::string host_folder(Host host) {
    return resolve_path(variable(folder_variable(host)).value_or(fmt::format("~/.{}", name_of(host))));
}

std::string hooks_file(Host host) {
    return host_folder(host) + (host == Host::claude ? "/settings.json" : "/hooks.json");
}

std::string own_file(Host host, std::string_view name) { return fmt::format("{}/{}", own_folder(host), name); }

void make_own_folder(Host host) { make_folders(own_folder(host), 0700); }

bool is_paused() { return exists(pause_file()); }

void set_paused(bool paused) { paused ? write_file(pause_file(), "") : remove_file(pause_file()); }

bool is_disabled() { return !has(Strings{"0", "false", "no"}, ascii_lower(variable("REME_DISABLE").value_or("0"))); }

}  // namespace reme
