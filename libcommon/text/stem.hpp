#pragma once
#include <string>

namespace reme {

// The Snowball stem of a folded English word, with common irregular forms taken to their base first: "bought" and
// "buying" both give "buy". Anything but a run of a-z comes back as it is.
std::string stem(std::string word);

}  // namespace reme
