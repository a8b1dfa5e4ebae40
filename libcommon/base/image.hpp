#pragma once
#include <string_view>

namespace reme {

// "png", "jpeg", "gif" or "webp", by how the bytes begin; empty for anything else.
std::string_view image_type_of(std::string_view bytes);

}  // namespace reme
