#pragma once
#include <string>
#include <string_view>

namespace reme {

// The Snowball stem of a folded English word, with common irregular forms taken to their base first: "bought" and
// "buying" both give "buy". Anything but a run of a-z comes back as it is.
std::string stem(std::string word);

// Snowball's own, in the language that it knows by this name.
std::string snowball_stem(const std::string& language, std::string_view word);

}  // namespace reme
