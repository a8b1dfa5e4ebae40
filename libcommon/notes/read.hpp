#pragma once
#include <optional>
#include <string>
#include <string_view>

#include "workspace/workspace.hpp"

namespace reme {

struct Excerpt {
    std::string path;
    std::size_t first_line = 0;
    std::size_t last_line = 0;
    std::size_t total_lines = 0;
    std::string text;  // with no final newline
};

// Lines count from 1 and the range is inclusive. The path may lack ".md", and may end in ":6-9" as a search prints it.
// Nothing under .git or .state can be read.
Excerpt read_note(const Workspace& workspace, std::string_view typed, std::optional<std::size_t> first_line,
                  std::optional<std::size_t> last_line);

}  // namespace reme
