#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "grammar/phrases.hpp"

namespace reme {

// What one speaker said in one go.
struct Turn {
    std::string text;
    std::string speaker;  // by name, if there is one
    bool by_assistant = false;
    bool among_people = false;    // in a conversation of named people, where the role says nothing
    bool keep_whole = false;      // the user asked for it to be remembered
    bool continues_list = false;  // the next item of a list that the turn before began
};

// A sentence that is worth keeping for the day at least.
struct Remark {
    enum class Kind : std::uint8_t {
        // For the daily note alone:
        detail,
        attempt,  // proposed or made, with no outcome yet
        verdict,  // "that worked", "found it": only of use beside its neighbours
        // For the digest too:
        fact,
        personal,  // of the speaker's own life
        preference,
        decision,
        method,
        step,  // of the method before it
        problem,
        cause,
        failed,
        fix,
    };

    std::size_t turn = 0;
    Kind kind = Kind::detail;
    Parsed sentence;  // the speaker's own words, less any filler at either end

    bool lasts() const { return kind >= Kind::fact; }
    bool is_troubleshooting() const { return kind >= Kind::problem; }
};

// Leaves out small talk, questions, orders for the task at hand, narration, guesses and code. Reading what it kept
// gives much the same remarks again, which lets the dream work from daily notes.
std::vector<Remark> read_turns(const std::vector<Turn>& turns, KnownNames names = {});

// Whether a message is short, and only asks or gives orders for the task at hand.
bool only_asks(std::string_view message);

}  // namespace reme
