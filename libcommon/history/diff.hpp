#pragma once
#include <optional>
#include <string>

namespace reme {

// As git prints it. No `before` means a new file.
std::string unified_diff(const std::string& path, const std::optional<std::string>& before, const std::string& after);

}  // namespace reme
