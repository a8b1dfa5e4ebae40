#pragma once
#include <string>
#include <vector>

#include "changes/draft.hpp"
#include "changes/unit.hpp"
#include "model/model.hpp"

namespace reme {

// In as few calls as the model's context allows. No unit has evidence of two days.
std::vector<Unit> extract_by_model(const std::vector<PendingNote>& notes, const std::string& hint, Model& model);

struct Integration {
    Change change;
    bool is_held = false;
    Strings restated;   // the ids of the statements that the model wrote, whether or not the note had them
    Strings not_asked;  // those of statements whose evidence it was not shown
    Strings same_as;    // other notes on the subject of the changed one
};

// Shows the model the unit and the digest notes nearest to it, and returns a change that passes the checks. The draft
// takes it into account.
Integration integrate_by_model(Unit unit, const std::string& hint, Model& model, Draft& draft);

}  // namespace reme
