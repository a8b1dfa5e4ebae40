#pragma once
#include <functional>
#include <map>
#include <memory>

#include "base/database.hpp"
#include "statements/traits.hpp"

namespace reme {

// What one commit, or one held change, did with one statement.
struct StatementEntry {
    enum class Effect : std::uint8_t {
        states,     // the quote says it
        takes_out,  // the quote says that it no longer holds
        replaces,   // `next` took its place
        redoes,     // it was withdrawn without a quote, as when a model has worked it over
        moves,      // statements went to the note `next`; it has no id
    };
    enum class Fate : std::uint8_t { made, held, rejected, undone };

    std::string id;
    Effect effect = Effect::states;
    Fate fate = Fate::made;
    std::string path;
    std::string next;
    std::string source;
    std::string quote;        // empty once it has been forgotten
    std::optional<Date> day;  // of the source
    StatementTraits traits;
    std::string change;
    std::string commit;  // empty until there is one on the current branch
    bool by_built_in_judge = false;

    bool has_quote() const { return effect <= Effect::takes_out; }
    bool was_applied() const { return fate == Fate::made || fate == Fate::undone; }
};

using StatementEntries = std::vector<StatementEntry>;

// What the commits say of each statement. It is a cache in .state/local/, which history/follow keeps up to date
// and which the tools that read no git can open. Whether a statement stands also depends on the notes: see status.hpp.
// Copies share the database.
class StatementTable {
public:
    // With no database it is empty.
    explicit StatementTable(const Workspace& workspace, std::shared_ptr<Database> database = {})
        : workspace_{&workspace}, database_{std::move(database)} {}

    // The stored one, if it has followed the history to where that is now.
    static std::optional<StatementTable> open(const Workspace& workspace);

    // For a tool that reads no git: `catch_up` has another tool update a table that is behind.
    static StatementTable open(const Workspace& workspace, const std::function<void()>& catch_up);

    static std::string file(const Workspace& workspace);

    // How far it has followed the history.
    struct Progress {
        std::string position;  // as history_position gave it
        std::string commit;
        std::string forgotten;  // how much had been forgotten by then
    };
    Progress progress() const;

    // For history/follow, which calls them in one transaction.
    void create() const;
    void erase(bool only_uncommitted) const;
    void insert(const StatementEntry& entry) const;
    void mark_undone(const std::string& commit) const;
    void set_progress(const Progress& progress) const;

    // Adds, for this object alone, what a change that has no commit yet would do.
    void assume(const StatementEntries& entries);

    // Each of these gives the oldest first.
    StatementEntries all() const { return select_where("true", {}); }
    StatementEntries entries_of(const std::string& id) const { return select("id", id); }
    StatementEntries entries_from(const std::string& source) const { return select("source", source); }

    // Those of the statement or the source, of which one may be empty, and all moves.
    StatementEntries bearing_on(const std::string& id, const std::string& source) const;

    // Those of this day or source whose quote is in the text.
    StatementEntries quoted_in(std::string_view text, std::optional<Date> day, const std::string& source) const;

    // Those of a day up to this one whose quote the text may paraphrase.
    StatementEntries anchored_in(std::string_view text, Date day) const;

    // The statement's entries with a quote, in this note or one that it came from. An empty path or source is any.
    StatementEntries quotes_for(const std::string& id, const std::string& path, const std::string& source) const;

    // The same for whichever statements were made from these words.
    StatementEntries uses_of(std::string_view quote, const std::string& path, const std::string& source) const;

    bool has_change(const std::string& id) const { return !select("change", id).empty(); }
    bool has_move(const std::string& from, const std::string& to) const;
    bool was_redone(const std::string& id) const;

    // The note itself, then all that statements have moved to from it.
    Strings heirs_of(const std::string& path) const;

private:
    StatementEntries select(const std::string& column, const std::string& value) const;
    StatementEntries select_where(const std::string& condition, const Strings& values) const;
    bool is_in(const StatementEntry& entry, const std::string& path, const std::string& source) const;

    const Workspace* workspace_;
    std::shared_ptr<Database> database_;
    std::multimap<std::string, StatementEntry> assumed_;  // by a column's name and value
};

// The text as a quote is looked for in it: comparable, and without a closing mark.
std::string quoted_words(std::string_view text);

}  // namespace reme
