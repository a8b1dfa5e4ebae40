#pragma once
#include "base/value.hpp"
#include "hosts/host.hpp"

namespace reme {

// Edits of a host's own settings, as text in and text out. They throw, naming `file`, for text that cannot be parsed.
// With an empty `program` they take our entries out.

// `made` lists the keys that we had to add to hold our entries, so that those go again and no others do.
std::string with_hooks(const std::string& text, const std::string& file, Host host, const std::string& program,
                       Strings& made);

// Claude Code's .claude.json.
std::string with_server_in_json(const std::string& text, const std::string& file, const std::string& program,
                                Strings& made);

// Codex's config.toml, where ours is a block between two comments.
std::string with_server_in_toml(const std::string& text, const std::string& file, const std::string& program);

bool has_hooks_off_in_toml(const std::string& text);

}  // namespace reme
