#include "index/places.hpp"

#include "base/text.hpp"

namespace reme {
namespace {

constexpr std::string_view opening = "<!-- place: ";
constexpr std::string_view closing = " -->";

}  // namespace

std::string place_mark(std::string_view place) {
    return std::string{opening}.append(replace_all(one_line(place), ">", " ")).append(closing).append("\n\n");
}

bool is_place_mark(std::string_view line) { return line.starts_with(opening) && line.ends_with(closing); }

std::string place_at(std::string_view text, std::size_t at) {
    const auto begin = text.rfind(opening, at);
    if (begin == std::string_view::npos || (begin > 0 && text[begin - 1] != '\n')) return {};
    const auto line = text.substr(begin, text.find('\n', begin) - begin);
    if (!is_place_mark(line) || line.size() < opening.size() + closing.size()) return {};
    return std::string{line.substr(opening.size(), line.size() - opening.size() - closing.size())};
}

}  // namespace reme
