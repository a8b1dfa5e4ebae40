#pragma once
#include <functional>

#include "workspace/markdown_link.hpp"

// What a move does to Markdown links, which unlike wikilinks start from the folder of their note.

namespace reme {

struct Relinked {
    std::string text;
    std::size_t links = 0;
};

// The note at `path`, with those of its links that are among `leading` pointed at `to`. They led to `from`.
Relinked with_links_to(const std::string& text, std::string_view path, const std::vector<Link>& leading,
                       std::string_view from, std::string_view to);

// The note that moves, with its links to other files still leading there. `exists` tells of a path.
Relinked with_links_from(const std::string& text, std::string_view from, std::string_view to,
                         const std::function<bool(const std::string&)>& exists);

}  // namespace reme
