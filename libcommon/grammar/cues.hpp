#pragma once
#include <cstdint>
#include <string_view>

namespace reme {

// Turns of phrase, in English and Chinese, for trimming a sentence and comparing it with others. Whether it
// lasts is learnt from examples: see remarks/.
enum class Cue : std::uint8_t {
    filler,     // the whole text is a greeting, thanks or an interjection
    question,   // with or without its mark
    request,    // asks the listener to do something now
    hedge,      // a guess, a wish or a supposition
    addressed,  // about the listener
    relative,   // means nothing without the day on which it was said
    plan,       // still to be done
    rule,       // a standing instruction
    decision,
    ending,  // something has stopped being so
    negation,
    count
};

bool has_cue(std::string_view text, Cue cue);

// The text without opening words such as "Oh, and" or "By the way,".
std::string_view without_opener(std::string_view text);

}  // namespace reme
