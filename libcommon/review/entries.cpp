#include "review/entries.hpp"

#include <ranges>
#include "base/path.hpp"
#include "dialog/forgotten.hpp"
#include "history/follow.hpp"
#include "review/masking.hpp"

namespace reme {
namespace {

constexpr std::size_t shortest_id = 4;

const std::string& require_repository(const Workspace& workspace) {
    if (!Repository::exists_at(workspace.root)) throw Error{"the digest has no history yet; reme-dream starts one"};
    return workspace.root;
}

bool is_named(std::string_view id, std::string_view name) { return name.size() >= shortest_id && id.starts_with(name); }

bool is_named(const Hold& hold, std::string_view name) {
    if (name.starts_with(review_branch_prefix)) name.remove_prefix(review_branch_prefix.size());
    return is_named(hold.id, name) || is_named(hold.commit.id, name);
}

bool accepts(const EntryFilter& filter, const Entry& entry) {
    const auto is_wanted = [&](const std::string& path) {
        return std::any_of(filter.paths.begin(), filter.paths.end(),
                           [&](const auto& folder) { return folder.empty() || is_under(path, folder); });
    };

    return (filter.paths.empty() || std::any_of(entry.paths.begin(), entry.paths.end(), is_wanted)) &&
           (filter.actions.empty() || has(filter.actions, entry.record.action));
}

Strings paths_named_in(const Record& record) {
    Strings paths{record.path};
    for (const auto& citation : record.citations)
        if (!citation.to.empty()) add_once(paths, citation.to);
    return paths;
}

}  // namespace

Past::Past(const Workspace& workspace, const Clock& clock, Strings further_sources)
    : workspace_{workspace},
      clock_{clock},
      further_sources_{std::move(further_sources)},
      repository_{require_repository(workspace), clock},
      log_{repository_},
      forgotten_{workspace} {}

std::optional<Entry> Past::entry_for(const Commit& commit, const Record& record) const {
    Entry entry{commit, record};
    if (!record.change.empty()) {
        entry.paths = paths_named_in(record);
        return entry;
    }
    // Such a commit has only daily notes, and comparing its trees would cost more than all the rest.
    if (record.action.empty() && commit.author == "ReMe" && commit.subject().ends_with(" as evidence"))
        return std::nullopt;
    entry.paths = log_.changed_paths(commit.parent, commit.id, workspace_.folders.digest);
    if (!record.action.empty()) return entry;
    if (!commit.merged.empty() || entry.paths.empty()) return std::nullopt;
    entry.record.action = !record.undoes.empty() ? "REVERT" : !record.run.empty() ? "TAG" : "EDIT";
    entry.record.path = entry.paths.size() == 1 ? entry.paths[0] : counted(entry.paths.size(), "note");
    entry.record.summary =
        entry.record.action == "TAG" ? "tags chosen" : fmt::format("{} ({})", commit.subject(), commit.author);
    return entry;
}

void Past::walk(const EntryFilter& filter, const std::function<bool(Entry&)>& visit) const {
    std::map<std::string, std::string> undone;
    log_.walk([&](const Commit& commit) {
        const Record record = parse_record(commit.message);
        if (!undone.contains(commit.id))
            for (const auto& id : record.undoes) undone.emplace(id, commit.id);
        if (!commit.merged.empty() && undone.contains(commit.id)) undone.emplace(commit.merged, undone[commit.id]);
        const Date day = clock_.day_of(commit.time);
        if (day < filter.since || (filter.until && day > *filter.until) || !record.run.starts_with(filter.run))
            return true;
        auto entry = entry_for(commit, record);
        if (!entry || !accepts(filter, *entry)) return true;
        mask_entry(*entry, forgotten_, workspace_);
        if (undone.contains(commit.id)) entry->undone_by = undone[commit.id];
        return visit(*entry);
    });
}

std::vector<Entry> Past::entries(const EntryFilter& filter) const {
    std::vector<Entry> found;
    walk(filter, [&](Entry& entry) {
        found.push_back(std::move(entry));
        return found.size() != filter.limit;
    });
    return found;
}

std::optional<Entry> Past::newest(const std::function<bool(const Entry&)>& is_wanted) const {
    std::optional<Entry> found;
    walk({}, [&](Entry& entry) {
        if (is_wanted(entry)) found = std::move(entry);
        return !found;
    });
    return found;
}

std::vector<Entry> Past::entries_about(const std::string& statement, const std::string& source) const {
    if (!table_) table_ = follow_history(workspace_, clock_, Access::read);
    std::vector<Entry> found;
    for (const auto& row : table_->bearing_on(statement, source) | std::views::reverse) {
        // Only the whole history tells whether an undo was undone in its turn.
        if (row.fate == StatementEntry::Fate::undone) return entries();
        const auto commit = row.commit.empty() || (!found.empty() && found.back().commit.id == row.commit)
                                ? std::nullopt
                                : log_.find(row.commit);
        if (auto entry = commit ? entry_for(*commit, parse_record(commit->message)) : std::nullopt)
            mask_entry(found.emplace_back(std::move(*entry)), forgotten_, workspace_);
    }
    return found;
}

std::vector<Entry> Past::pending() const {
    std::vector<Entry> found;
    for (const auto& hold : pending_holds(log_, workspace_)) found.push_back(entry_of(hold));
    return found;
}

Entry Past::find(const std::string& name) const {
    const auto holds = pending_holds(log_, workspace_);
    if (std::any_of(holds.begin(), holds.end(), [&](const Hold& hold) { return is_named(hold, name); }))
        return entry_of(find_hold(holds, name));
    if (const auto commit = log_.find(name)) {
        if (auto entry = newest([&](const Entry& one) { return one.commit.id == commit->id; }))
            return std::move(*entry);
        throw Error{"{} is not a commit that changed this digest", commit->short_id()};
    }
    auto found = entries();
    std::erase_if(found, [&](const Entry& entry) { return !is_named(entry.record.change, name); });
    if (found.empty()) throw Error{"there is no commit or change '{}'; see reme-review log", shorten(name, 60)};
    if (found.front().record.change != found.back().record.change)
        throw Error{"'{}' begins the ids of several changes", name};
    return found.front();
}

std::vector<FileRevision> Past::changes_of(const Entry& entry) const {
    const bool held = !entry.branch_tip.empty();
    const bool was_added_to = held && entry.branch_tip != entry.commit.id;
    return log_.changes(was_added_to ? log_.base_of(entry.branch_tip, entry.commit.parent) : entry.commit.parent,
                        held ? entry.branch_tip : entry.commit.id, workspace_.folders.digest);
}

std::vector<FileRevision> Past::changes_to_show(const Entry& entry) const {
    auto files = entry.record.action == forget_action ? std::vector<FileRevision>{} : changes_of(entry);
    if (!entry.branch_tip.empty() || forgotten_.size() == 0) return files;
    for (auto& file : files)
        for (auto* text : {&file.before, &file.after})
            if (*text) *text = masked_note(file.path, **text, forgotten_, workspace_);
    std::erase_if(files, [](const FileRevision& file) { return file.before.value_or("") == file.after.value_or(""); });
    return files;
}

std::vector<FileContent> Past::notes_on(Date day, const std::string& under) const {
    auto commit = log_.find("HEAD");
    while (commit && clock_.day_of(commit->time) > day)
        commit = commit->parent.empty() ? std::nullopt : log_.find(commit->parent);
    std::vector<FileContent> notes;
    if (!commit) return notes;
    for (const auto& file : log_.changes({}, commit->id, workspace_.folders.digest)) {
        if (!under.empty() && !is_under(file.path, under)) continue;
        if (auto text = masked_note(file.path, file.after.value_or(""), forgotten_, workspace_); !text.empty())
            notes.push_back({file.path, std::move(text)});
    }
    return notes;
}

Entry entry_of(const Hold& hold) { return {hold.commit, hold.record, paths_named_in(hold.record), {}, hold.tip}; }

std::string require_action(std::string_view name) {
    const Strings actions{"CREATE", "CORROBORATE", "REFINE", "CORRECT", "RETRACT", "MOVE", "REDO",
                          "REJECT", "UNDO",        "FORGET", "TAG",     "REVERT",  "EDIT"};
    for (const auto& action : actions)
        if (ascii_lower(action) == ascii_lower(name)) return action;
    throw Error{"'{}' is not an action; use one of {}", shorten(name, 30), join(actions, ", ")};
}

const Hold& find_hold(const std::vector<Hold>& holds, const std::string& name) {
    const auto matches = [&](const Hold& hold) { return is_named(hold, name); };
    const auto count = std::count_if(holds.begin(), holds.end(), matches);
    if (count == 0) throw Error{"no change '{}' is held for review; see reme-review pending", shorten(name, 60)};
    if (count > 1) throw Error{"'{}' begins the ids of several changes", name};
    return *std::find_if(holds.begin(), holds.end(), matches);
}

}  // namespace reme
