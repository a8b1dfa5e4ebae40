#pragma once
#include <string>
#include <string_view>

namespace reme {

// In hex. For the ids of formats that we share with other programs.
std::string sha1_of(std::string_view bytes);

}  // namespace reme
