#pragma once
#include <string_view>

namespace reme {

std::string_view version();

}  // namespace reme
