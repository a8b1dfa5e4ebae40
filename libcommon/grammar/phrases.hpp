#pragma once
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/word.hpp"

namespace reme {

// Some words in a row: a name, or a noun with what qualifies it.
struct Phrase {
    std::size_t first = 0;  // in the sentence's words
    std::size_t last = 0;
    std::string text;
    std::string key;  // the same for its singular and plural, in any case
    bool is_name = false;
    bool specific = false;  // could name a note: a name, an identifier, a compound or an uncommon noun
};

// A sentence with its words and phrases.
struct Parsed {
    std::string text;
    Words words;
    std::vector<Phrase> phrases;  // in order, and never overlapping

    // The first clause that has a finite verb: where its subject begins, and that verb.
    std::size_t subject_begin = 0;
    std::optional<std::size_t> verb;

    bool has(Tag tag) const;

    // The first word of the subject in its base form, such as "i", "my" or "the". Empty for an order.
    std::string_view subject_opener() const;
    std::vector<Phrase> subject_phrases() const;
    std::vector<Phrase> names() const;

    bool is_order() const;
    bool is_past() const;

    // Whether the sentence shows the name to be a person's.
    bool shows_person(const Phrase& name) const;
};

Parsed parse_sentence(std::string text, const KnownNames& names = {});

// For comparing the names of subjects: "Ternary-cathodes" and "ternary cathode" have one key.
std::string subject_key(std::string_view name);

// With a capital first, unless it is spelt like a program's name.
std::string as_title(std::string_view phrase);

}  // namespace reme
