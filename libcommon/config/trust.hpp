#pragma once
#include <string>

namespace reme {

// Whether the user vouches for what lies in this very folder: it is their home, or `trust_folder` has listed it.
bool is_trusted(const std::string& folder);

void trust_folder(const std::string& folder);

}  // namespace reme
