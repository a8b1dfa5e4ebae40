#include "base/version.hpp"

namespace reme {

std::string_view version() { return REME_VERSION; }

}  // namespace reme
