#include "review/undo.hpp"

#include <algorithm>
#include <ranges>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/path.hpp"
#include "notes/editor.hpp"
#include "notes/move.hpp"
#include "workspace/state.hpp"

namespace reme {
namespace {

// It names the commit that --last has chosen, until all is done.
std::string journal_of(const Workspace& workspace) { return State{workspace}.local_file("undoing"); }

// The latest that has the file, or files in the folder. An empty path stands for all.
std::optional<Copy> copy_of(const Workspace& workspace, const std::string& path) {
    const auto copies = list_copies(workspace);
    const auto is_wanted = [&](const std::string& own) {
        return path.empty() || is_under(own, path) || own == path + ".md";
    };
    for (Copy copy : copies | std::views::reverse)
        if (!copy.is_spent && std::ranges::any_of(copy.paths, is_wanted)) return copy;
    return std::nullopt;
}

// What is there now is copied first.
Decision put_back(const Copy& copy, const Workspace& workspace, const Clock& clock) {
    const auto what = copy.paths.size() == 1 ? copy.paths[0] : counted(copy.paths.size(), "file");
    Decision decision{"undone"};
    decision.entry.record = {.action = "EDIT", .path = what, .summary = copy.verb + " " + what};
    {
        Editor editor{workspace, clock};
        Strings paths = copy.paths;
        std::erase_if(paths, [&](const std::string& path) {
            return workspace.has_file(path) && MappedFile{workspace.file(path)}.bytes() ==
                                                   MappedFile{workspace.file(copy.folder + "/" + path)}.bytes();
        });
        editor.prepare(copy.paths);
        editor.keep(paths, {.verb = "Undo", .is_spent = true});
        for (const auto& path : paths) editor.copy(copy.folder + "/" + path, path);
        decision.commit = editor.finish(fmt::format("Put back {}\n", one_line(what)));
    }
    mark_spent(workspace, copy);
    return decision;
}

// A change that a dream or a tool has made.
bool is_last_candidate(const Entry& entry) {
    const auto verb = entry.commit.subject().substr(0, entry.commit.subject().find(' '));
    return entry.record.is_change() || (entry.record.action == "EDIT" && entry.commit.author == "ReMe" &&
                                        has(Strings{"Write", "Save", "Edit", "Delete"}, verb));
}

std::optional<Entry> last_entry(const Past& past) {
    settle_history(past);
    const auto begun = read_file_if_any(journal_of(past.workspace()));
    return past.newest([&](const Entry& entry) {
        return entry.commit.id == begun || (entry.undone_by.empty() && is_last_candidate(entry));
    });
}

bool is_newer(const Copy& copy, const Commit& commit, const Log& log) {
    return log.find(copy.last_commit) ? log.merge_base(copy.last_commit, commit.id) == commit.id
                                      : copy.time.seconds > commit.time.seconds;
}

// Links from outside the digest followed a move, and are in no commit.
void point_links_back(const std::vector<Decision>& decisions, const Workspace& workspace, const Clock& clock) {
    for (const auto& decision : decisions)
        for (const auto& citation : decision.entry.record.citations)
            if (const auto& home = decision.entry.record.path;
                !citation.to.empty() && !workspace.has_file(citation.to) && workspace.has_file(home))
                follow_move(workspace, clock, citation.to, home);
}

std::vector<Decision> undo_last(const DreamContext& context) {
    const Workspace& workspace = context.workspace;
    const auto copy = copy_of(workspace, {});
    const auto put_copy_back = [&] {
        return copy ? std::vector{put_back(*copy, workspace, context.clock)} : std::vector<Decision>{};
    };
    if (!Repository::exists_at(workspace.root)) return put_copy_back();
    const Past past{workspace, context.clock, context.further_sources};
    const auto entry = last_entry(past);
    if (!entry || (copy && is_newer(*copy, entry->commit, past.log()))) return put_copy_back();

    write_file(journal_of(workspace), entry->commit.id);
    auto decisions = undo_changes(past, {entry->commit.id}, {});
    if (decisions.empty()) decisions.push_back({"undone", *entry, entry->undone_by});
    point_links_back(decisions, workspace, context.clock);
    remove_file(journal_of(workspace));
    return decisions;
}

}  // namespace

std::vector<Decision> undo(const DreamContext& context, const UndoRequest& request) {
    if (request.last) return undo_last(context);
    const Workspace& workspace = context.workspace;
    std::vector<Copy> copies;
    Strings commits;
    for (const auto& name : request.names) {
        const auto path = workspace.path_of(name);
        const auto copy = path.empty() ? std::nullopt : copy_of(workspace, path);
        if (!copy && (contains(name, "/") || is_markdown(name)))
            throw Error{"there is no copy of {}; for a digest note, name a commit from reme-review log", name};
        copy ? copies.push_back(*copy) : commits.push_back(name);
    }
    std::vector<Decision> decisions;
    if (!commits.empty() || !request.run.empty()) {
        decisions = undo_changes({workspace, context.clock, context.further_sources}, commits, request.run);
        point_links_back(decisions, workspace, context.clock);
    }
    for (const auto& copy : copies) decisions.push_back(put_back(copy, workspace, context.clock));
    return decisions;
}

}  // namespace reme
