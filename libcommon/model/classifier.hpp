#pragma once
#include <string>

#include "config/models.hpp"

namespace reme {

// Asks named questions of the types binary, choice and score about a text or an object. The questions and the reply
// are checked; an error names the one at fault. Returns {model, content, usage, id, ...}, with the answers by name.
Value classify(const ClassifierSettings& settings, const Value& state, const Value& questions, const std::string& time);

// One of each type, for a message to a help desk.
Value example_questions();

}  // namespace reme
