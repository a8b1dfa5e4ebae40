#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "history/record.hpp"

namespace reme {

enum class Action : std::uint8_t { create, corroborate, refine, correct, retract, move, redo, skip };

// In capitals, as in changes and commits.
std::string_view action_name(Action action);

struct Edit {
    enum class Op : std::uint8_t { add, confirm, replace, remove, move };

    Op op = Op::add;
    std::string section;  // add: the heading to put it under
    std::string old;      // all but add: text that occurs once in the note
    std::string text;     // add and replace
    std::string source;
    std::string quote;
    std::string to;                     // move: the note that it goes to
    std::optional<StatementKind> kind;  // add and replace; without one, the wording decides
};

// A proposal to change one digest note. REDO takes out statements of the extractive engine that a model has worked
// over; MOVE also changes the notes that it moves statements to.
struct Change {
    Action action = Action::skip;
    std::string path;
    std::string name;  // of a new note
    std::string description;
    std::optional<Strings> tags;  // of a new note; without them the tag stage chooses
    std::string project;
    std::vector<Edit> edits;
    std::string summary;  // for the commit's subject; for a skip, the reason
    std::string model;
    Strings blocks;     // the input that it accounts for
    std::string doubt;  // why its proposer wants it held for review

    // The same for the same edits to the same note, whoever proposes them and when.
    std::string id() const;
};

Change skip_change(std::string reason, Strings blocks);

// Checks the form alone, and redacts secrets.
Change parse_change(const Value& record);
std::vector<Change> parse_changes(const std::vector<JsonRecord>& records);

Value change_record(const Change& change);

// What its commit says.
Record record_of(const Change& change, const std::vector<Citation>& citations, const std::string& run,
                 const std::string& held_because);

}  // namespace reme
