#pragma once
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace reme {

// In bytes. Two neighbours that are swapped count as one.
std::size_t edit_distance(std::string_view a, std::string_view b);

// The candidate that the word is likely a slip for; empty if none is near.
std::string nearest_word(std::string_view word, const Strings& candidates);

// "; did you mean X?", or nothing.
std::string suggestion_for(std::string_view word, const Strings& candidates);

}  // namespace reme
