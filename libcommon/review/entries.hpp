#pragma once
#include <optional>
#include <string>
#include <vector>

#include "changes/draft.hpp"
#include "dialog/forgotten.hpp"
#include "history/holds.hpp"
#include "statements/table.hpp"

namespace reme {

// A commit that concerns the digest. One that is no change of ours has the action TAG, REVERT or EDIT.
struct Entry {
    Commit commit;
    Record record;
    Strings paths;
    std::string undone_by;   // a commit
    std::string branch_tip;  // if it is held for review
};

struct EntryFilter {
    Strings paths;  // notes or folders
    Strings actions;
    std::optional<Date> since;
    std::optional<Date> until;
    std::string run;  // or its beginning, such as a date
    std::optional<std::size_t> limit;
};

// The past of a workspace's digest. It only reads, and takes no lock.
class Past {
public:
    // Throws if the workspace has no repository yet.
    Past(const Workspace& workspace, const Clock& clock, Strings further_sources);

    const Workspace& workspace() const { return workspace_; }
    const Clock& clock() const { return clock_; }
    DreamContext context() const { return {workspace_, clock_, further_sources_}; }
    const Log& log() const { return log_; }

    // Newest first.
    std::vector<Entry> entries(const EntryFilter& filter = {}) const;

    // The same, until `visit` returns false.
    void walk(const EntryFilter& filter, const std::function<bool(Entry&)>& visit) const;
    std::optional<Entry> newest(const std::function<bool(const Entry&)>& is_wanted) const;

    // Newest first, at least those that cite the statement or the source, and those that move statements.
    std::vector<Entry> entries_about(const std::string& statement, const std::string& source) const;

    // Oldest first.
    std::vector<Entry> pending() const;

    // By a commit, as git names them, or by the beginning of a change's id. Throws unless that is exactly one.
    Entry find(const std::string& name) const;

    std::vector<FileRevision> changes_of(const Entry& entry) const;
    // Less what has been forgotten since.
    std::vector<FileRevision> changes_to_show(const Entry& entry) const;

    // The digest as it was committed at the end of a day, less what has been forgotten since.
    std::vector<FileContent> notes_on(Date day, const std::string& under) const;

private:
    std::optional<Entry> entry_for(const Commit& commit, const Record& record) const;

    const Workspace& workspace_;
    const Clock& clock_;
    Strings further_sources_;
    Repository repository_;
    Log log_;
    Forgotten forgotten_;
    mutable std::optional<StatementTable> table_;
};

Entry entry_of(const Hold& hold);

// In capitals. Throws unless an entry can have it.
std::string require_action(std::string_view name);

// The hold that a change's id, its branch or its commit names, or the beginning of one. Throws unless there is one.
const Hold& find_hold(const std::vector<Hold>& holds, const std::string& name);

}  // namespace reme
