#pragma once
#include "judge/write_up.hpp"
#include "model/model.hpp"

namespace reme {

// One call, or several if a single message is too long for one.
WriteUp write_up_by_model(const WriteUpRequest& request, Model& model);

}  // namespace reme
