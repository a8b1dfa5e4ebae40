#pragma once
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace reme {

// The workspace's path for a link's target; nothing if there is no such file. `is_relative` for a Markdown link.
using ResolveLink = std::function<std::optional<std::string>(const std::string& target, bool is_relative)>;

// A note's body as HTML in which nothing runs or loads. Its own HTML is shown as text. Blocks have data-sourcepos, in
// the file's lines. Links and images within the workspace have data-path and no address; a remote image is a link.
std::string render_markdown(std::string_view note, const ResolveLink& resolve);

// Plain text, with the same data-sourcepos: one line as a paragraph, or a whole file.
std::string render_line(std::size_t number, std::string_view label, std::string_view text);
std::string render_preformatted(std::string_view text);

}  // namespace reme
