#pragma once
#include "base/text.hpp"

namespace reme {

// Whether the text says nothing that `words` do not: each of its telling words is there, denied if it is denied there
// and not otherwise. "Use vitest instead of jest" is backed by "we use vitest, not jest", and "Use jest" is not.
bool is_backed_by(std::string_view text, std::string_view words);
bool is_backed_by_any(std::string_view text, const Strings& lines);

// Whether a rule names one thing in place of the very thing that the old one asks for: "Use bun, not pnpm" and "We use
// pnpm here".
bool overturns(std::string_view rule, std::string_view old);

// Whether a rule says that it holds beyond the project in which it is said.
bool is_for_everywhere(std::string_view text);

}  // namespace reme
