#pragma once

#include <span>
#include <string>
#include <vector>

#include "remarks/classifier.hpp"

namespace reme {

// What one speaker said in one go, in their own words.
struct Turn {
    std::string text;
    Setting setting = Setting::chat;
    std::string speaker;      // by name, if there is one
    bool keep_whole = false;  // the user asked for it to be remembered
    bool is_written = false;  // in a note or a document, and so chosen once already
    std::string question;     // of the agent's form, if this answers one
};

// A sentence, and what it is in its context.
struct Remark {
    enum class Worth : std::uint8_t {
        none,           // the dialog has it
        day,            // for the daily note
        if_said_again,  // and for the digest, if it comes up on another day too
        lasting,        // for the digest
    };

    std::size_t turn = 0;
    Parsed sentence;  // less any filler at either end
    Odds odds;
    Label label = Label::detail;  // in a procedure, `fails` is an attempt that did not work
    Worth worth = Worth::none;
    std::size_t episode = 0;    // from 1, for the remarks of a problem that has a confirmed fix
    bool is_asked_for = false;  // it opened with "remember that"
    bool is_supposed = false;
    bool is_foreign = false;

    bool lasts() const { return worth == Worth::lasting; }
};

// Each sentence that a person said, and of an assistant's those that belong to a procedure. In the order of the turns.
std::vector<Remark> read_turns(const std::vector<Turn>& turns, KnownNames names = {});

// The few sentences of an assistant's turn that tell the most, in order.
std::vector<Remark> gist_of_reply(const std::vector<Turn>& turns, std::size_t turn, bool is_troubled);

// These take the remarks of one turn. Whether it opens by rejecting the reply before it:
bool turns_down(std::span<const Remark> said);

// Whether it only asks, or gives orders for the task at hand.
bool only_asks(std::span<const Remark> said);

}  // namespace reme
