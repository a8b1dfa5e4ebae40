#pragma once

#include "base/text.hpp"
#include "grammar/phrases.hpp"
#include "text/sentences.hpp"

namespace reme {

// Cutting what was said down to statements.

// Without greetings at the start, and questions, requests and thanks at the end. `speakers` may be greeted by name.
std::string core_of(std::string_view sentence, const Strings& speakers);

// What follows "remember that"; empty if the sentence does not open so.
std::string_view asked_to_remember(std::string_view sentence);

// What the user asks to have remembered is kept whole, a sentence to a statement. A list stays together, and a fragment
// stays with the sentence before it.
std::vector<SentenceText> claims_in(const std::string& text);

// Closed, so that the sentences of a line can be told apart again.
std::string as_sentence(std::string text);

// False if its subject is an "it" or a "this" that only the sentences before explain.
bool stands_alone(const Parsed& sentence);

}  // namespace reme
