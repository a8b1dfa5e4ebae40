#pragma once
#include <optional>
#include <string>
#include "base/error.hpp"

namespace reme {

// The nearest folder named .reme at or above the current one.
std::optional<std::string> nearest_workspace();

class UntrustedWorkspace : public Error {
public:
    using Error::Error;
};

// Throws that if it may have come with a clone or an archive, or is another user's, and its folder is not trusted.
void require_own_workspace(const std::string& root);

}  // namespace reme
