#pragma once
#include <array>
#include <optional>
#include <string>

#include "workspace/workspace.hpp"

namespace reme {

// The digest's three folders.
enum class Bucket : std::uint8_t { personal, procedure, wiki };
constexpr std::array<std::string_view, 3> bucket_names{"personal", "procedure", "wiki"};

std::string bucket_folder(const Workspace& workspace, Bucket bucket);

// Nothing for a path outside the three.
std::optional<Bucket> bucket_of(const Workspace& workspace, std::string_view path);

}  // namespace reme
