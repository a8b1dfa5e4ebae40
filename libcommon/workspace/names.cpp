#include "workspace/names.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reme {
namespace {

bool is_device_name(std::string_view name) {
    const auto stem = ascii_lower(name.substr(0, name.find('.')));
    return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" ||
           (stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && is_digit(stem[3]));
}

std::string problem_with(std::string_view name) {
    if (name.empty()) return "it is empty";
    if (name.size() > 200) return "it is longer than 200 bytes";
    if (const auto at = name.find_first_of("<>:\"/\\|?*[]#`"); at != std::string_view::npos)
        return fmt::format("it contains '{}'", name[at]);
    if (name.starts_with('.') || name.ends_with('.')) return "it starts or ends with a dot";
    if (one_line(name) != name || !is_valid_utf8(name)) return "it has stray spaces or control characters";
    if (is_device_name(name)) return "Windows reserves it";
    return {};
}

}  // namespace

bool is_file_name(std::string_view name) { return problem_with(name).empty(); }

void require_file_name(std::string_view name, std::string_view what) {
    if (const auto problem = problem_with(name); !problem.empty())
        throw Error{"{} '{}' cannot name a file: {}", what, shorten(name, 60), problem};
}

bool is_conflict_copy(std::string_view path) {
    return contains(path, "onflict") && (contains(path, ".sync-conflict-") || contains(path, "onflicted copy ") ||
                                         contains(path, "onflicted copy)") || contains(path, "(Case Conflict"));
}

std::string slug_of(std::string_view title) {
    constexpr std::size_t max_bytes = 60;
    const auto folded = replace_all(replace_all(replace_all(fold(title), "'", ""), "’", ""), "++", "pp");
    std::string slug;
    for (std::size_t at = 0; at < folded.size() && slug.size() < max_bytes;) {
        if (const char32_t character = next_character(folded, at); is_word_character(character))
            append_character(slug, character);
        else if (!slug.empty() && slug.back() != '-')
            slug += '-';
    }
    if (slug.ends_with('-')) slug.pop_back();
    if (slug.empty()) return "note";
    return is_device_name(slug) ? slug + "-note" : slug;
}

}  // namespace reme
