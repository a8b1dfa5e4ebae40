#include "dream/checkpoint.hpp"

#include "base/path.hpp"

namespace reme {

Checkpoint::Checkpoint(const Workspace& workspace) : state_{workspace} {
    for (const auto& name : list_folder(state_.shared_file("dreamt"))) {
        const auto text = read_file(state_.shared_file("dreamt/" + name));
        for (const auto line : split_lines(text)) done_.emplace(trim(line));
    }
}

void Checkpoint::mark_done(const Strings& blocks) {
    std::string lines;
    for (const auto& block : blocks)
        if (block.size() == 16 && std::all_of(block.begin(), block.end(), is_alnum) && done_.insert(block).second)
            lines.append(block).push_back('\n');
    if (!lines.empty()) append_lines(state_.shared_file("dreamt/" + state_.machine()), lines);
}

std::vector<Date> days_with_notes(const Workspace& workspace) {
    std::set<Date> days;
    for (const auto& name : list_folder(workspace.file(workspace.folders.daily)))
        if (const auto day = Date::parse(is_markdown(name) ? file_stem(name) : name)) days.insert(*day);
    return {days.begin(), days.end()};
}

std::vector<PendingNote> pending_notes(const Workspace& workspace, Date day, const Checkpoint& checkpoint,
                                       Strings& failures) {
    Strings paths = workspace.notes_under(workspace.day_folder(day));
    paths.push_back(workspace.day_folder(day) + ".md");
    std::vector<PendingNote> notes;
    for (const auto& path : paths) {
        try {
            PendingNote pending{read_source(workspace, path).value_or(Source{})};
            for (const auto& block : pending.note.blocks) pending.is_new.push_back(!checkpoint.is_done(block.id));
            if (!has(pending.is_new, true)) continue;
            require_linkable(path);
            notes.push_back(std::move(pending));
        } catch (const Error& error) {
            add_once(failures, std::string{error.what()});
        }
    }
    std::stable_sort(notes.begin(), notes.end(),
                     [](const auto& a, const auto& b) { return a.note.started_at < b.note.started_at; });
    return notes;
}

}  // namespace reme
