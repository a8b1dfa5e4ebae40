#pragma once
#include <string>
#include <string_view>

namespace reme {

// An engine's words as a name, a description or a tag: one line of about `bytes` at most, with no secret and no link.
std::string inert(std::string_view text, std::size_t bytes);

}  // namespace reme
