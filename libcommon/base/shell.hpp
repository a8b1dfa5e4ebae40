#pragma once
#include "base/text.hpp"

namespace reme {

// The text as one word of a shell command, quoted only if it needs to be.
std::string shell_word(std::string_view text);

// A command's words, without their quotes. Nothing is expanded.
Strings shell_words(std::string_view command);

}  // namespace reme
