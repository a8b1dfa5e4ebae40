#pragma once
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include "workspace/wikilink.hpp"

namespace reme {

// What a note's links lead to.
struct LinkTargets {
    // The workspace's path for a link in the note `source`; nothing if there is no such file.
    std::function<std::optional<std::string>(const Link& link, const std::string& source)> resolve;
    std::function<std::string(const std::string& path)> read;  // a note that is embedded
};

// A note's body as HTML in which nothing runs or loads. Its own HTML is shown as text, but for a few bare tags such as
// <br>. Blocks have data-sourcepos, in the file's lines. Links and images within the workspace have data-path and no
// address; a remote image is a link. A formula is its TeX, in a span of the class "math".
std::string render_markdown(std::string_view note, const std::string& path, const LinkTargets& targets);

// Plain text, with the same data-sourcepos: one line as a paragraph, or a whole file.
std::string render_line(std::size_t number, std::string_view label, std::string_view text);
std::string render_preformatted(std::string_view text);

}  // namespace reme
