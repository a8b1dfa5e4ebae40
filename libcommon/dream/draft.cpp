#include "dream/draft.hpp"

#include "base/files.hpp"
#include "base/path.hpp"
#include "dream/unit.hpp"

namespace reme {

std::shared_ptr<const DigestNote> Draft::find(const std::string& path) {
    if (const auto known = notes_.find(path); known != notes_.end()) return known->second;
    const auto text = workspace().read_text(path);
    return notes_[path] = text ? std::make_shared<const DigestNote>(*text) : nullptr;
}

const std::set<std::string>& Draft::paths() {
    if (!paths_) {
        paths_.emplace();
        for (const auto& path : workspace().notes_under(workspace().folders.digest))
            if (bucket_of(workspace(), path)) paths_->insert(path);
    }
    return *paths_;
}

void Draft::put(const std::string& path, const DigestNote& note) {
    paths();
    paths_->insert(path);
    notes_[path] = std::make_shared<const DigestNote>(note);
}

const CitableSource& Draft::source(const std::string& path) {
    if (const auto known = sources_.find(path); known != sources_.end()) return *known->second;
    const auto& further = setting_->further_sources;
    const bool allowed =
        workspace().day_of(path) ||
        std::any_of(further.begin(), further.end(), [&](const auto& folder) { return is_under(path, folder); });
    if (!allowed || !is_markdown(path) || normal_path(path) != path || is_under(path, workspace().folders.digest))
        throw Error{"the source '{}' is not a daily note", shorten(path, 200)};
    require_linkable(path);
    const auto note = read_source(workspace(), path);
    if (!note) throw Error{"the source {} does not exist", path};

    KnownFigures figures;
    figures.add(note->name, note->day);
    for (const auto& block : note->blocks) figures.add(block.heading + "\n" + block.text, note->day);
    return *(sources_[path] =
                 std::make_shared<const CitableSource>(CitableSource{*note, QuoteFinder{*note}, std::move(figures)}));
}

bool Draft::is_link_target(const std::string& path) {
    return planned.contains(path) || paths().contains(path) ||
           (normal_path(path) == path && workspace().has_file(path));
}

bool is_open_to(const DigestNote& note, const std::string& project) {
    const auto& own = note.frontmatter().text("project");
    return own.empty() || project.empty() || own == project;
}

}  // namespace reme
