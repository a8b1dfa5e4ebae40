#pragma once
#include "remarks/remarks.hpp"

namespace reme {

// Decides whether a remark at work is a standing instruction, after it has been weighed as any other. An agent is
// given those as orders, so they have a test of their own. `is_in_passing` for one in a long turn.
void weigh_instruction(Remark& remark, bool is_in_passing);

}  // namespace reme
