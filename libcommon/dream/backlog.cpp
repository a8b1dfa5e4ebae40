#include "dream/backlog.hpp"

#include <fcntl.h>

#include "base/hash.hpp"
#include "base/path.hpp"
#include "base/platform.hpp"
#include "index/analysis.hpp"
#include "index/walk.hpp"
#include "workspace/day_index.hpp"
#include "workspace/vault.hpp"

namespace reme {

Backlog::Backlog(const DreamContext& context, Checkpoint checkpoint, const Strikes* strikes)
    : ignored_{context.workspace.read_text(".remeignore").value_or("")},
      context_{context},
      checkpoint_{std::move(checkpoint)},
      strikes_{strikes} {
    const Workspace& workspace = context.workspace;
    settled_seed_ = checkpoint_.origin() + hash_bytes(workspace.read_text(".remeignore").value_or(""));
    std::set<std::string> paths;
    for (const auto& folder : context.further_sources) {
        if (!is_folder(workspace.file(folder)))
            failures.push_back(fmt::format("dream.sources: there is no folder {}", folder));
        for (auto& path : workspace.notes_under(folder)) paths.insert(std::move(path));
    }
    for (auto& path : read_vault_choices(workspace).dream ? vault_notes(workspace) : Strings{})
        if (!is_template(path)) paths.insert(std::move(path));
    for (const auto& path : paths)
        if (!workspace.day_of(path) && !is_under(path, workspace.folders.digest))
            further_.emplace(date_of_note(path, frontmatter_at(workspace, path)).value_or(context.clock.today()), path);
}

std::vector<Date> Backlog::days() const {
    std::set<Date> days;
    for (const auto& name : list_folder(context_.workspace.file(context_.workspace.folders.daily)))
        if (const auto day = Date::parse(is_markdown(name) ? file_stem(name) : name)) days.insert(*day);
    for (const auto& [day, path] : further_) days.insert(day);
    return {days.begin(), days.end()};
}

bool Backlog::is_due(const std::string& mark) const {
    return !checkpoint_.is_done(mark) && (strikes_ == nullptr || !strikes_->is_parked(mark));
}

bool Backlog::is_done(const SourceBlock& block) const {
    if (!context_.redo) return checkpoint_.is_done(block.id) || checkpoint_.is_done(block.plain_id);
    return checkpoint_.is_done(seen_by_model(block.id)) ||
           (!has_model_ && checkpoint_.is_done(seen_by_classifier(block.id)));
}

// Every night lists every day, so the usual one, with no folders in it, takes no more calls than it must.
Strings Backlog::files_of(Date day) const {
    const auto folder = context_.workspace.day_folder(day);
    const Descriptor opened{open((context_.workspace.root + "/" + folder).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    Strings paths;
    bool has_folders = false;
    if (opened)
        for_each_entry(opened.get(), [&](std::string_view name, bool is_folder) {
            if (name.starts_with('.')) return;
            has_folders = has_folders || is_folder;
            if (is_markdown(name)) paths.push_back(fmt::format("{}/{}", folder, name));
        });
    if (has_folders) paths = context_.workspace.notes_under(folder);
    std::ranges::sort(paths);
    paths.push_back(folder + ".md");
    for (auto& path : paths) path.insert(0, context_.workspace.root + "/");
    return paths;
}

std::vector<PendingNote> Backlog::notes_of(Date day) {
    const Workspace& workspace = context_.workspace;
    const std::uint64_t stamp = context_.redo ? 0 : settled_.stamp_of(files_of(day), settled_seed_);
    const bool is_settled = settled_.contains(stamp);
    Strings paths = is_settled ? Strings{} : workspace.notes_under(workspace.day_folder(day));
    if (!is_settled) paths.push_back(workspace.day_folder(day) + ".md");
    for (auto [place, end] = further_.equal_range(day); place != end; ++place) paths.push_back(place->second);
    std::erase_if(paths, [&](const std::string& path) { return ignored_.hides(path); });
    const auto troubles = std::pair{failures.size(), parked.size()};
    std::vector<PendingNote> notes;
    for (const auto& path : paths) {
        try {
            PendingNote pending{read_source(workspace, path).value_or(Source{}), day};
            for (const auto& block : pending.note.blocks) {
                // The user's own documents are not edited when words are forgotten.
                const bool is_over = is_done(block) || (!workspace.day_of(path) && forgotten_.occurs_in(block.text));
                const bool is_parked = !is_over && strikes_ != nullptr && strikes_->is_parked(block.id);
                if (is_parked) ++parked[path];
                pending.is_new.push_back(!is_over && !is_parked);
            }
            if (!has(pending.is_new, true)) continue;
            require_linkable(path);
            notes.push_back(std::move(pending));
        } catch (const Error& error) {
            add_once(failures, std::string{error.what()});
        }
    }
    if (!is_settled && notes.empty() && troubles == std::pair{failures.size(), parked.size()}) settled_.add(stamp);
    std::stable_sort(notes.begin(), notes.end(),
                     [](const auto& a, const auto& b) { return a.note.started_at < b.note.started_at; });
    return notes;
}

}  // namespace reme
