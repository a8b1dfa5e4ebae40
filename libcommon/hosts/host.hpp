#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace reme {

// A coding agent whose hooks we serve, or any other program that has only our MCP tools.
enum class Host : std::uint8_t { claude, codex, other };

// That have hooks.
constexpr Host all_hosts[] = {Host::claude, Host::codex};

// As it is typed: claude or codex.
std::string_view name_of(Host host);
std::string_view title_of(Host host);

// Throws for any other name.
Host parse_host(std::string_view name);

// The variable that moves the host's settings, and where they are.
const char* folder_variable(Host host);
std::string host_folder(Host host);

// The file there that lists its hooks.
std::string hooks_file(Host host);

// One of our own files, which lie in reme/ there. Those for other hosts lie with our state.
std::string own_file(Host host, std::string_view name);

// Makes that folder, for the user alone.
void make_own_folder(Host host);

// Whether `reme-hook pause` holds, for all hosts.
bool is_paused();
void set_paused(bool paused);

// By REME_DISABLE.
bool is_disabled();

}  // namespace reme
