#pragma once
#include <functional>

#include "statements/digest.hpp"
#include "statements/table.hpp"

namespace reme {

enum class Status : std::uint8_t {
    current,
    superseded,  // by another statement
    retracted,   // with none in its place
    lapsed,      // its last day is over
    held,        // for review
    rejected,
    undone,
    edited,   // by hand, in the digest
    deleted,  // likewise
};
constexpr std::array<std::string_view, 9> status_names{"current",  "superseded", "retracted", "lapsed", "held",
                                                       "rejected", "undone",     "edited",    "deleted"};

// The statement that holds now in the place of another, or the words that retracted it.
struct Successor {
    std::string path;
    std::size_t line = 0;  // from 1; 0 for words in a daily note
    std::string text;
    std::optional<Date> day;
};

struct Standing {
    Status status = Status::current;
    std::optional<Date> since;
    std::optional<Successor> successor;

    // Whether a person has said no to it.
    bool is_turned_down() const { return status >= Status::rejected; }
};

// "superseded 2026-03-02; now: Staging moved to port 8443."
std::string describe(const Standing& standing);
Value standing_record(const Standing& standing);

// The one rule for dates: older evidence never supersedes a newer statement.
inline bool may_supersede(std::optional<Date> evidence_day, std::optional<Date> statement_day) {
    return !(statement_day > evidence_day);
}

// The day of the newest source that backs the statement.
std::optional<Date> day_of_statement(const DigestNote& note, const std::string& id, const Workspace& workspace);

// The one place that decides whether a statement stands. The notes say where it is now, so an edit by hand counts at
// once, and the table says how it came to be there or to be gone.
class StatusLookup {
public:
    struct Notes {
        std::function<NotePointer(const std::string& path)> find;
        // Those that have a statement, for one that a person has moved. It may be empty.
        std::function<Strings(const std::string& id)> holding;
    };

    StatusLookup(const Workspace& workspace, const StatementTable& table, Notes notes, Date today)
        : workspace_{workspace}, table_{table}, notes_{std::move(notes)}, today_{today} {}

    // Of the words that an entry quotes.
    Standing of(const StatementEntry& entry) const;

    // Of a line of a digest note, current or under Superseded.
    Standing of(const DigestNote::Statement& statement, const std::string& path) const;

    // As they were decided. A line that a person wrote is the user's, and of the kind that its words show.
    StatementTraits traits_of(const DigestNote::Statement& statement, const std::string& path) const;

private:
    std::optional<DigestNote::Statement> heir_of(const DigestNote::Statement& old, const std::string& path) const;
    std::optional<Standing> gone_heir_of(const DigestNote::Statement& old, const std::string& path) const;
    std::optional<Standing> of_rewritten(const StatementEntry& entry, const std::string& path) const;
    Successor as_successor(const DigestNote::Statement& statement, const std::string& path) const;

    const Workspace& workspace_;
    const StatementTable& table_;
    Notes notes_;
    Date today_;
};

}  // namespace reme
