#pragma once
#include <string>
#include <string_view>
#include <vector>

#include <optional>
#include "base/text.hpp"
#include "text/languages.hpp"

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

// Both steps. Repeats are kept. With languages, each word's stems in them are terms too.
Strings terms_of(std::string_view text, Languages languages = {});

// A word's term is the same in whatever text it stands, so that a word always finds itself. Its stem in a language
// other than English is a further term, which no text can spell, and by which its other forms are found.
struct WordForms {
    std::string term;
    Strings stems;

    bool is_among(const Strings& terms) const;
};

// Those that their stems are in.
Languages languages_of(const std::vector<WordForms>& words);

// What the token says of its text's language, word by word.
std::vector<LanguageSigns> signs_in(std::string_view token);
LanguageGuess guess_language(std::string_view text);

// Appends the token's stems in those of the languages that are written in its script. A stop word has none.
void add_stems(std::string_view token, Languages languages, Strings& terms);

// Empty for a term that is not such a stem.
Languages language_of_stem(std::string_view term);

// The distinct words, sorted, with their stems in these languages. The second leaves out the stop words of English and
// of the text's own language, which is guessed unless it is given.
std::vector<WordForms> words_in(std::string_view text, Languages languages);
std::vector<WordForms> content_words_in(std::string_view text, Languages languages, std::optional<Languages> own = {});

// Whether a term is too common to say what a text is about.
bool is_stop_term(std::string_view term);

// Whether a term more often frames a question ("suggest", "many", "ago") than names what it asks about.
bool is_framing_term(std::string_view term);

// The terms of its content words.
Strings content_terms_of(std::string_view text);

}  // namespace reme
