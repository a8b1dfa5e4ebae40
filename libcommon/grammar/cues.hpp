#pragma once
#include <cstdint>
#include <string_view>

namespace reme {

// Turns of phrase, in English and Chinese, that show what a sentence is doing.
enum class Cue : std::uint8_t {
    filler,     // the whole text is a greeting, thanks or an interjection
    question,   // with or without its mark
    request,    // asks the listener to do something now
    narration,  // the speaker says what they are about to do
    hedge,      // a guess, a wish or a supposition
    feeling,    // a mood or a compliment
    addressed,  // about the listener
    passing,    // true only of this moment
    relative,   // means nothing without the day on which it was said
    plan,       // still to be done
    rule,       // a standing instruction
    taste,      // a like, a dislike or a habit
    decision,
    obligation,  // must, always, only
    life,        // about home, work, health, or a milestone
    change,      // something is no longer as it was
    correction,  // something said before was wrong
    ending,      // something has stopped being so
    negation,
    problem,
    breakage,  // a problem beyond doubt, of the kind that is news for a day
    proposal,
    action,         // the speaker has just altered something
    failure,        // an attempt did not help
    success,        // an attempt did
    approval,       // which means the same, if it answers an attempt
    turning_point,  // "in the end"
    explanation,    // one thing leads to another
    discovery,      // "found it": the cause comes next
    cause,
    method,  // how to do something
    count
};

bool has_cue(std::string_view text, Cue cue);

// The text without opening words such as "Oh, and" or "By the way,".
std::string_view without_opener(std::string_view text);

}  // namespace reme
