#pragma once
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

// Text becomes search terms in two steps, so that an indexer takes the costly second one once for each distinct token.
// A change to either needs a new index_format.

namespace reme {

// Appends the text's tokens as they are spelt: words, identifiers such as src/app.ts or C++, and in scripts without
// spaces each character and each pair. The text should be composed (see needs_composing).
void split_tokens(std::string_view text, std::vector<std::string_view>& tokens);

// Whether the text has combining marks that compose() would join to their letters.
bool needs_composing(std::string_view text);

// Appends the token's terms: folded and stemmed, and for an identifier the whole and then its parts.
void expand_token(std::string_view token, Strings& terms);

// Both steps. Repeats are kept.
Strings terms_of(std::string_view text);

// Whether a term is too common to say what a text is about.
bool is_stop_term(std::string_view term);

// Whether a term more often frames a question ("suggest", "many", "ago") than names what it asks about.
bool is_framing_term(std::string_view term);

// The distinct terms that are not stop terms, sorted.
Strings content_terms_of(std::string_view text);

}  // namespace reme
