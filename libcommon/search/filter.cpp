#include "search/filter.hpp"

#include "base/path.hpp"
#include "base/unicode.hpp"

namespace reme {
namespace {

std::string tag_key(std::string_view tag) { return replace_all(fold(one_line(trim(tag, "#"))), " ", "_"); }

}  // namespace

bool Filter::accepts(const Snapshot& snapshot, NoteId id) const {
    if (const Date day{snapshot.row(id).day};
        day.days != undated && ((since && day < *since) || (until && day > *until)))
        return false;
    const auto holds_note = [&](const std::string& folder) {
        return folder.empty() || is_under(snapshot.path(id), folder);
    };
    if (!under.empty() && std::none_of(under.begin(), under.end(), holds_note)) return false;
    if (tags.empty()) return true;
    for (const auto& own : snapshot.details(id).tags)
        for (const auto& wanted : tags)
            if (is_under(tag_key(own), tag_key(wanted))) return true;  // a/b is a kind of a
    return false;
}

}  // namespace reme
