#pragma once
#include <string>
#include <vector>

#include "base/text.hpp"
#include "statements/traits.hpp"

namespace reme {

// One edit that took effect.
struct Citation {
    std::string source;
    std::string quote;
    Strings statements;  // the ids of the lines that it added, confirmed, moved or took out
    std::string to;      // where they were moved; it then has no source
    StatementTraits traits;
    Strings replaced;  // the ids of the lines that it superseded; the same as `statements` if it only took them out
};

// Besides those of changes.
constexpr std::string_view reject_action = "REJECT";
constexpr std::string_view undo_action = "UNDO";
constexpr std::string_view forget_action = "FORGET";

// Stands where a summary held forgotten text.
constexpr std::string_view forgotten_mark = "[forgotten]";

// Stands where a model's name would, for what the built-in judge wrote.
constexpr std::string_view extractive_name = "extractive";

// What one of our commits says of itself, in its subject and its trailers.
struct Record {
    std::string action;  // empty for any other commit
    std::string path;
    std::string summary;
    std::vector<Citation> citations;
    std::string held_because;
    std::string model;
    std::string run;
    std::string change;
    Strings undoes;  // commits; also read from the message of a git revert

    // Whether it is a change that a dream or a person proposed, and that was made.
    bool is_change() const { return !change.empty() && action != reject_action; }

    std::string message() const;
};

Record parse_record(std::string_view message);

}  // namespace reme
