#pragma once
#include <bitset>
#include <cstdint>
#include <string_view>
#include <vector>

namespace reme {

// What a turn of phrase does to a statement, where two statements are compared.
enum class Mark : std::uint8_t {
    filler,      // says nothing
    rule,        // makes it a standing instruction
    change,      // "now": something is not as it was
    move,        // a verb of change that is followed by the new value
    ending,      // "no longer": what it says of its subject is past
    drop,        // "ditched": a name after it is past
    former,      // "instead of": the phrase after it is past
    negation,    //
    doubt,       // an addition, an exception, a guess, a plan or a passing state
    permission,  // "can": it lifts a ban, and says nothing of what is done
    reason,      // the rest of the clause only explains
    like,        //
    dislike,     //
    prefer,      //
    light,       // a verb that says little
    many,        // a verb that may have several objects at once, though they differ only in a figure
    classifier,  // a noun that only says what sort of thing its neighbour is
    duration,    // a unit of time

    // Relations that have one value at a time.
    home,
    job,
    host,
    prefix,  // how something begins
    suffix,
    role,
    only_one,  // "favourite"
    count
};

using Marks = std::bitset<static_cast<std::size_t>(Mark::count)>;

inline bool has_mark(const Marks& marks, Mark mark) { return marks[static_cast<std::size_t>(mark)]; }

// For each of the sentence's bytes, the marks of the phrases that it is part of. Its apostrophes are straight.
std::vector<Marks> mark_phrases(std::string_view sentence);

}  // namespace reme
