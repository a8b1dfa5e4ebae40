#pragma once
#include <map>
#include <memory>
#include <set>
#include <string>

#include <deque>
#include "base/clock.hpp"
#include "changes/bucket_notes.hpp"
#include "changes/change.hpp"
#include "changes/source.hpp"
#include "dialog/forgotten.hpp"
#include "statements/status.hpp"
#include "text/figures.hpp"

namespace reme {

class Meanings;

// What every stage of a dream works with.
struct DreamContext {
    const Workspace& workspace;
    const Clock& clock;
    Strings further_sources;  // folders
    bool review_everything = false;
    bool dry_run = false;
    bool redo = false;                   // what the extractive engine wrote is worked over
    std::shared_ptr<Meanings> meanings;  // if the local model has been fetched
};

struct CitableSource {
    Source note;
    QuoteFinder quotes;
    KnownFigures figures;
};

// Who said something.
struct Attribution {
    Voice voice = Voice::typed;
    std::string name;  // if the note names the speaker

    bool operator==(const Attribution&) const = default;
};

Attribution attribution_of(const CitableSource& source, const QuoteFinder::Match& match);

// What a change that passed its checks would do.
struct CheckedChange {
    std::string id;
    EditedNotes notes;   // as they would be; none if the change does nothing, as when it was applied before
    EditedNotes before;  // the same notes, as they were when it was checked
    std::vector<Citation> citations;
    std::string held_because;  // empty unless a person must review it first
};

// The digest as it would be after the changes accepted so far. It writes nothing. Copies share what was read.
class Draft {
public:
    explicit Draft(const DreamContext& context) : Draft{context, BucketNotes{context.workspace}} {}
    Draft(const DreamContext& context, BucketNotes notes);

    const DreamContext& context() const { return *context_; }
    const Workspace& workspace() const { return context_->workspace; }
    const StatementTable& table() const { return table_; }
    StatusLookup statuses();
    const Forgotten& forgotten() const { return *forgotten_; }

    NotePointer find(const std::string& path) { return notes_.find(path); }
    const std::set<std::string>& paths() { return notes_.paths(); }
    std::set<std::string> named_like(const Strings& keys) { return notes_.named_like(keys); }

    // Takes a change into account.
    void assume(const Change& change, const CheckedChange& checked);

    // Those taken into account so far, in order, so that applying them need not check them again.
    std::deque<CheckedChange> checked_changes;

    // Whether the history, the sources and what is forgotten are still as they were read.
    bool is_up_to_date() const;

    // A copy to edit, with no edits to take yet.
    Digest scratch() const { return notes_.digest(); }

    // What has been read, for another draft to start from.
    BucketNotes take_notes() { return std::exchange(notes_, BucketNotes{workspace()}); }

    // The note, and those that were split off it.
    Strings family_of(const std::string& path);

    // The statements made from these words of the source, if one of them has been rejected, undone or deleted, or in a
    // redo superseded. Such words are not put to a model again.
    Strings statements_if_spent(const std::string& source, std::string_view words);

    // One for each source of the statement.
    std::vector<Attribution> attributions_of(const std::string& id, const DigestNote& note);

    // Whether a source of the statement has it in the user's own words.
    bool is_users_own(const std::string& id, const DigestNote& note);

    // Of the changes that were refused so far.
    std::set<std::string> refused_blocks;

    // Throws unless the path names a note that a change may cite.
    const CitableSource& source(const std::string& path);

    // Notes that this run is going to make, which links may already name.
    std::set<std::string> planned;

    // The built-in judge has passed over words in a language that it does not know.
    bool has_foreign_text = false;

    bool is_link_target(const std::string& path);

private:
    const DreamContext* context_;
    BucketNotes notes_;
    StatementTable table_;
    std::string position_;
    std::shared_ptr<const Forgotten> forgotten_ = std::make_shared<const Forgotten>(workspace());

    std::map<std::string, std::shared_ptr<const CitableSource>> sources_;
};

bool is_split_off(const DigestNote& note);

// Whether work in a project may see and change the note. A note without one is for everywhere.
bool is_open_to(const DigestNote& note, const std::string& project);

}  // namespace reme
