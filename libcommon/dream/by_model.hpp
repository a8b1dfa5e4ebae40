#pragma once
#include <string>
#include <vector>

#include "dream/checkpoint.hpp"
#include "dream/draft.hpp"
#include "dream/unit.hpp"
#include "model/model.hpp"

namespace reme {

// One day's notes of one project, in as few calls as the model's context allows.
std::vector<Unit> extract_by_model(const std::vector<PendingNote>& notes, const std::string& hint, Model& model,
                                   Draft& draft);

// Shows the model the unit and the digest notes nearest to it, and returns a change that passes the checks. The draft
// takes it into account.
Change integrate_by_model(const Unit& unit, const std::string& hint, Model& model, Draft& draft);

}  // namespace reme
