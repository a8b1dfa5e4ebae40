#pragma once
#include <string>
#include <string_view>

namespace reme {

// The page's article as Markdown, under its title: no menus, banners, comments, scripts or hidden text.
std::string article_in(std::string_view html);

}  // namespace reme
