#include "search/filter.hpp"

#include "base/path.hpp"
#include "workspace/project.hpp"

namespace reme {

bool Filter::accepts_day(std::int32_t day) const {
    return day == undated ? !dated_only : ((!since || day >= since->days) && (!until || day <= until->days));
}

bool Filter::accepts(const Snapshot& snapshot, NoteId id) const {
    const NoteRow& row = snapshot.row(id);
    if ((row.kind != NoteKind::dialog && !accepts_day(row.day)) || (digest_only && row.kind != NoteKind::digest))
        return false;
    const auto holds_note = [&](const std::string& folder) {
        return folder.empty() || is_under(snapshot.path(id), folder);
    };
    if (!under.empty() && std::none_of(under.begin(), under.end(), holds_note)) return false;
    if (accepts_path && !accepts_path(snapshot.path(id))) return false;
    if (tags.empty() && !project && !accepts_project) return true;
    const NoteDetails details = snapshot.details(id);
    if (accepts_project && !accepts_project(details.project)) return false;
    if (project && !details.project.empty() && details.project != *project && project_name(details.project) != *project)
        return false;
    for (const auto& own : details.tags)
        for (const auto& wanted : tags)
            if (is_under(tag_key(own), tag_key(wanted))) return true;  // a/b is a kind of a
    return tags.empty();
}

}  // namespace reme
