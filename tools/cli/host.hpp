#pragma once
#include "base/path.hpp"
#include "cli/tool.hpp"
#include "hosts/link.hpp"

namespace reme {

// With the host's settings as they are now, and this run's own choice of configuration.
inline HostLink link_to(const Tool& tool, Host host) {
    Strings flags;
    if (const auto& name = tool.arguments.config; !name.empty())
        flags.push_back("--config=" + (contains(name, ".") ? resolve_path(name) : name));
    for (const auto& pair : tool.arguments.overrides) flags.push_back("--set=" + pair);
    return {host, tool.settings, tool.arguments.workspace, flags};
}

}  // namespace reme
