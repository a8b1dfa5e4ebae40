#pragma once
#include <string>
#include <vector>

#include "base/text.hpp"
#include "grammar/change_words.hpp"

namespace reme {

// A word that tells what a clause is about. In Chinese, where words are often cut wrongly, a character.
struct ClauseTerm {
    // From `count` on, they are figures.
    enum class Shape : std::uint8_t { word, verb, name, literal, count, year, percent, money, clock, day };

    std::string text;  // stemmed; a figure in digits
    Shape shape = Shape::word;
    Marks marks;
    std::string preposition;  // of the phrase that it is in; empty in the subject and the direct object
    std::size_t phrase = 0;   // the same for terms that stand together
    bool in_subject = false;
    bool is_former = false;  // named as past, or as the worse of two choices
    bool is_place = false;
    bool is_role = false;  // "sister", "manager"
    bool is_indefinite = false;

    bool is_figure() const { return shape >= Shape::count; }
    bool is_named() const { return shape == Shape::name || shape == Shape::literal; }
    bool is(Mark mark) const { return has_mark(marks, mark); }
};

using ClauseTerms = std::vector<ClauseTerm>;

// A part of a statement that says one thing.
struct Clause {
    enum class Subject : std::uint8_t { listener, speaker, team, thing, unknown };

    std::string text;
    Subject subject = Subject::listener;
    ClauseTerms terms;
    Marks marks;  // of all its words
    bool is_negated = false;
    bool is_event = false;  // it tells what happened, which stays so
    bool is_copula = false;
    bool stands_alone = true;  // it names its subject, or opens its sentence

    bool is(Mark mark) const { return has_mark(marks, mark); }
    bool is_liking() const { return is(Mark::like) || is(Mark::dislike) || is(Mark::prefer); }
    bool is_rule() const { return is(Mark::rule) || subject == Subject::listener; }
    bool announces_change() const;
};

// `topic` stands in for an opening "it" or "she".
std::vector<Clause> read_clauses(std::string_view statement, std::string_view topic);

}  // namespace reme
