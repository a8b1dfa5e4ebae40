#pragma once
#include <string>
#include <string_view>

namespace reme {

// What is said in SubRip or WebVTT subtitles, in paragraphs of about a minute, each after the mark of its time.
std::string markdown_of_subtitles(std::string_view text);

}  // namespace reme
