#pragma once
#include "base/text.hpp"
#include "hosts/host.hpp"

namespace reme {

// The lines of the files that the host gives its agent in this folder by itself, such as CLAUDE.md or AGENTS.md.
Strings own_instructions(Host host, const std::string& folder);

}  // namespace reme
