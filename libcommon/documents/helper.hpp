#pragma once
#include "base/error.hpp"
#include "base/text.hpp"

namespace reme {

// The document may be sound, but something that reading it takes is not there.
class Lacking : public Error {
public:
    using Error::Error;
};

// Runs a program that reads documents, under a cap on its time and memory, and gives its output. Throws Lacking if it
// is not installed, and an Error with its complaint if it fails. `kind` is what it reads, as in "a PDF".
std::string run_helper(std::string_view kind, const Strings& command, std::string_view input = {});

// For an office file. Throws if it has a password.
void require_unlocked(std::string_view bytes);

}  // namespace reme
