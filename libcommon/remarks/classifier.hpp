#pragma once

#include "remarks/features.hpp"

namespace reme {

// How likely each label is for a sentence, by what was learnt from the files in examples/.
class Odds {
public:
    Odds() = default;  // of nothing
    Odds(const Parsed& sentence, Setting setting);
    Odds(std::string_view sentence, Setting setting) : Odds{parse_sentence(std::string{sentence}), setting} {}

    double of(Label label) const { return scores_[static_cast<std::size_t>(label)]; }
    bool favour(Label label) const { return of(label) >= 0.5; }
    double of_lasting() const;

    Label likeliest() const { return likeliest_up_to(Label::wrong); }
    Label likeliest_lasting() const { return likeliest_up_to(Label::plan); }

private:
    Label likeliest_up_to(Label last) const;

    LabelScores scores_{};
};

// Whether the sentence is plainly in a language other than English and Chinese, of which the odds say nothing.
bool is_foreign(const Parsed& sentence);

}  // namespace reme
