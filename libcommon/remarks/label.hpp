#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace reme {

// Where a sentence is said, and by whom.
enum class Setting : std::uint8_t {
    chat,   // by a person, outside any project
    work,   // by a person, in a project
    reply,  // by an assistant
};
constexpr std::array<std::string_view, 3> setting_names{"chat", "work", "reply"};

// What a sentence is. examples/README.md defines each.
enum class Label : std::uint8_t {
    // A person's, which last:
    rule,
    taste,
    life,
    fact,
    decision,
    plan,
    // A person's, which do not:
    errand,
    ended,
    undecided,
    problem,
    works,
    fails,
    brings,
    supposes,
    asks,
    // Anybody's:
    detail,
    chatter,
    // An assistant's:
    cause,
    fix,
    choice,
    right,
    wrong,
};
constexpr std::array<std::string_view, 22> label_names{
    "rule",  "taste",  "life",     "fact", "decision", "plan",    "errand", "ended", "undecided", "problem", "works",
    "fails", "brings", "supposes", "asks", "detail",   "chatter", "cause",  "fix",   "choice",    "right",   "wrong"};

constexpr bool is_lasting(Label label) { return label <= Label::plan; }

constexpr bool occurs_in(Label label, Setting setting) {
    return setting == Setting::reply ? label >= Label::detail : label <= Label::chatter;
}

}  // namespace reme
