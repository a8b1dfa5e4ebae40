#pragma once
#include <optional>

#include "changes/draft.hpp"

namespace reme {

// What is known of an edit's evidence, once it has been checked.
struct CheckedEvidence {
    const CitableSource& source;
    Date day;
    Voice voice = Voice::typed;
    std::size_t times_said = 1;
};

struct EditEffect {
    Strings statements;  // the ids of the lines that it added or confirmed; none if it did nothing
    std::vector<DigestNote::Statement> replaced;  // the lines that it superseded
    std::string doubt;                            // why a person should look at it first
};

// Makes one edit of the change, with its Sources and Superseded lines. Throws if the edit does not fit the note.
EditEffect make_edit(DigestNote& note, const Edit& edit, const Change& change, const CheckedEvidence& evidence,
                     Draft& draft);

// The whole statements in which the text lies. Throws unless it occurs exactly once.
std::vector<DigestNote::Statement> statements_with(const DigestNote& note, std::string_view old);

}  // namespace reme
