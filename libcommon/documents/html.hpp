#pragma once
#include <string>
#include <string_view>

namespace reme {

// The page's article as Markdown, under its title: no menus, banners, comments, scripts or hidden text.
std::string article_in(std::string_view html);

// All of it, for HTML that was made from a document.
std::string markdown_of_html(std::string_view html);

// From a media type or a meta tag; empty if it names none.
std::string charset_named_in(std::string_view text);

}  // namespace reme
