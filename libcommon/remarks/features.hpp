#pragma once

#include <cstdint>
#include <vector>

#include "grammar/phrases.hpp"
#include "remarks/label.hpp"

namespace reme {

// What the trainer and the classifier share.

// Hashes of the sentence's words, pairs of words and parts of speech, sorted. Each is there twice: once for this
// setting, and once for all that have the same speaker, so that what is learnt in chat helps at work.
std::vector<std::uint32_t> features_of(const Parsed& sentence, Setting setting);

using LabelScores = std::array<double, label_names.size()>;

// What each feature of a sentence counts for, so that a long one is no surer than a short one.
double feature_value(std::size_t count);

// Turns scores into probabilities.
void normalise(LabelScores& scores, Setting setting);

// The trained weights are rows in order of their features: its hash, high byte first, then a signed byte for each
// label.
constexpr std::size_t row_bytes = 4 + label_names.size();
constexpr double weight_unit = 0.1;

}  // namespace reme
