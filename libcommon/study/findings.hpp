#pragma once
#include "model/model.hpp"
#include "study/graph.hpp"
#include "study/inputs.hpp"

namespace reme {

// What new input adds to a day.

StudyDay findings_in(const std::vector<Result>& results, Date day);

// What the speakers say outright. `known` are labels, by which a topic is noticed when it is merely named.
StudyDay find_extractively(const std::vector<Event>& events, Date day, const Strings& known);

// Adds to `day`, and to `merges` the synonyms that the model finds among the labels.
void find_by_model(const std::vector<Event>& events, const StudyGraphs& graphs, Model& model, StudyDay& day,
                   std::vector<GraphEdit>& merges);

}  // namespace reme
