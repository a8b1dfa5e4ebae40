#pragma once
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "grammar/phrases.hpp"

namespace reme {

// A statement taken apart for comparing with others.
class Claim {
public:
    explicit Claim(std::string_view statement);

    // Whether both say the same, in nearly the same words.
    bool repeats(const Claim& other) const;

    // How surely this takes the place of `old`, a statement in the note on `subject`: 0 for not at all. It does if the
    // speaker says that something changed and gives the same thing a new value, or if nothing differs but a figure.
    // `own_subject` is the note that this one is filed under.
    int replaces(const Claim& old, std::string_view subject, std::string_view own_subject) const;

    // Whether the text has the words with which this leads up to one of its data, and so may be on the same thing.
    bool shares_lead(std::string_view text) const;

    // The part of a replaced statement that tells something else, and so still holds. Empty if there is none.
    std::string left_standing(const Claim& old) const;

    // False if replaces() is sure to be 0 for any statement of another note.
    bool announces_change() const { return changes_ || corrects_ || ends_; }

private:
    enum class Shape { count, percent, money, clock, day, name };

    struct Datum {
        Shape shape;
        std::string text;
        std::string label;      // the nearest noun before it
        std::string unit;       // the noun after it
        bool former = false;    // as in "from 8080" or "not Monday"
        std::size_t place = 0;  // in the sentence
        std::string lead;       // how its clause begins, if that is by naming something
    };

    void read_data();
    bool is_about_another(const Claim& old, std::string_view subject) const;
    bool is_another_choice(const Claim& old) const;
    bool names_subject_of(const Claim& old) const;
    bool says_no_more_than(const Claim& other) const;
    bool has_mere_afterthought() const;
    bool has_datum(const std::string& text) const;
    bool is_of_another_property(const Datum& is, const Datum& was, const Claim& old) const;
    int conflict_in_data(const Claim& old, std::size_t shared, std::size_t fewer, bool same_thing) const;

    Parsed sentence_;
    std::string first_clause_;  // its statement_id
    std::vector<Datum> data_;
    Strings terms_;     // sorted: its words, less data and those that only mark a change
    Strings families_;  // what its verbs are about: home, job, use, liking
    bool negated_;
    bool changes_;
    bool corrects_;
    bool ends_;
};

}  // namespace reme
