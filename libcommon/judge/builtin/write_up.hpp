#pragma once
#include "judge/write_up.hpp"

namespace reme {

// Keeps the speakers' own sentences, a line for each message, and names the note after what they are about.
WriteUp write_up_extractively(const WriteUpRequest& request);

}  // namespace reme
