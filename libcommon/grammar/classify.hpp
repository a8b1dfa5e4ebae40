#pragma once
#include <optional>

#include "grammar/remarks.hpp"

namespace reme {

// What a sentence is, taken by itself. Nothing for one that is not worth keeping.
std::optional<Remark::Kind> classify(const Parsed& sentence, const Turn& turn);

// The same, for a sentence known not to be part of troubleshooting.
std::optional<Remark::Kind> classify_statement(const Parsed& sentence, const Turn& turn);

// Whether its subject is the speaker, or something of the speaker's.
bool is_about_speaker(const Parsed& sentence);

}  // namespace reme
