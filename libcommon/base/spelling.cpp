#include "base/spelling.hpp"

#include <numeric>

namespace reme {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    auto above = row;
    auto two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        std::swap(two_above, above);
        std::swap(above, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], two_above[j - 2] + 1);
        }
    }
    return row.back();
}

std::string nearest_word(std::string_view word, const Strings& candidates) {
    constexpr std::size_t longest_word = 64;
    if (word.size() > longest_word) return {};
    const auto lower = ascii_lower(word);
    std::string nearest;
    std::size_t least = word.size() < 6 ? 2 : 3;
    for (const auto& candidate : candidates) {
        if (const auto distance = edit_distance(lower, candidate); distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string suggestion_for(std::string_view word, const Strings& candidates) {
    const auto nearest = nearest_word(word, candidates);
    return nearest.empty() ? "" : "; did you mean " + nearest + "?";
}

}  // namespace reme
