#pragma once
#include <string>
#include <string_view>

namespace reme {

// A pptx file: each slide's title, text and tables, and the speaker's notes, after the mark of its place.
std::string markdown_of_slides(std::string_view bytes);

}  // namespace reme
