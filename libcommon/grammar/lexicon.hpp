#pragma once
#include <cstdint>
#include <optional>
#include <string_view>

namespace reme {

// The kind of thing that a noun is.
enum class Sort : char {
    unknown = '?',
    abstract = '-',
    body = 'b',
    event = 'e',
    food = 'f',
    group = 'g',
    living = 'l',
    message = 'm',
    person = 'p',
    measure = 'q',
    substance = 's',
    thing = 't',
    place = 'w',
};

struct LexiconEntry {
    std::string_view classes;  // see build-aux/lexicon.py
    Sort sort = Sort::unknown;
    std::int64_t count = 0;  // how often a corpus has it
};

// A lower-case English base form, or a Chinese word. The list is compiled in and searched where it lies.
std::optional<LexiconEntry> look_up_word(std::string_view word);

// "go" for "went", with word_class 'v'; "child" for "children", with 'n'. Empty for any other word.
std::string_view irregular_base(std::string_view word, char word_class);

}  // namespace reme
