#pragma once

#include "remarks/remarks.hpp"

namespace reme {

// Gives the remarks of one turn their worth and their label, from their odds and what is said around them.
void weigh(std::span<Remark> said, const Turn& turn);

}  // namespace reme
