#pragma once
#include "workspace/wikilink.hpp"

namespace reme {

// [words](destination), ![words](destination) or [label]: destination, where the destination is a file's path.
struct MarkdownLink {
    std::string_view spelt;  // the path as it stands in the text, without angle brackets or anchor
    Link link;
    bool is_bracketed = false;
};

// In order, outside code spans.
std::vector<MarkdownLink> find_markdown_links(std::string_view paragraph);

// Those of the blocks that are not code. A note that ReMe wrote has none: there they are only words that it quotes.
std::vector<MarkdownLink> markdown_links_of(const Document& document);

// Whether its frontmatter or its list of sources shows that ReMe wrote it.
bool is_generated(const Document& document);

std::string url_decoded(std::string_view text);

// With what would end or alter a destination escaped.
std::string as_destination(std::string_view path, bool is_bracketed);

// The path that leads from a note to a file, by way of "..".
std::string path_from(std::string_view note, std::string_view file);

}  // namespace reme
