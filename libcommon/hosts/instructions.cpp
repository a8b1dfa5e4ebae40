#include "hosts/instructions.hpp"

#include <fmt/core.h>
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/path.hpp"
#include "workspace/project.hpp"

namespace reme {
namespace {

constexpr std::uint64_t max_bytes = 256 << 10;
constexpr std::size_t max_files = 30;

Strings files_for(Host host, const std::string& folder) {
    const bool is_claude = host == Host::claude;
    Strings files{host_folder(host) + (is_claude ? "/CLAUDE.md" : "/AGENTS.md")};
    // Claude Code looks in every folder above, and Codex only up to the top of the checkout.
    const auto top = is_claude ? "/" : find_checkout(folder).value_or(Checkout{folder}).root;
    for (auto above = folder;; above = parent_of(above)) {
        for (const auto& name :
             is_claude ? Strings{"CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"}
                       : Strings{exists(above + "/AGENTS.override.md") ? "AGENTS.override.md" : "AGENTS.md"})
            if (auto file = fmt::format("{}/{}", above, name); exists(file)) files.push_back(std::move(file));
        if (above == top || above == "/") return files;
    }
}

}  // namespace

Strings own_instructions(Host host, const std::string& folder) {
    Strings lines;
    Strings files = host == Host::other || !folder.starts_with('/') ? Strings{} : files_for(host, normal_path(folder));
    for (std::size_t next = 0; next < std::min(files.size(), max_files); ++next) {
        const auto file = files[next];
        if (is_folder(file) || file_size(file) == 0 || file_size(file) > max_bytes) continue;
        const auto text = decode_text(read_file(file));
        for (const auto line : split_lines(text)) {
            if (host == Host::claude && line.starts_with('@') && trim(line).ends_with(".md"))
                add_once(files, normal_path(fmt::format("{}/{}", parent_of(file), trim(line.substr(1)))));
            else if (!trim(line).empty())
                lines.emplace_back(line);
        }
    }
    return lines;
}

}  // namespace reme
