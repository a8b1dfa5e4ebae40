#pragma once
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/lexicon.hpp"

namespace reme {

enum class Tag : std::uint8_t {
    noun,
    name,
    code,  // an identifier, a path or a code span
    verb,
    auxiliary,
    adjective,
    adverb,
    pronoun,
    determiner,
    possessive,  // "my", and the "'s" or 的 after an owner
    preposition,
    conjunction,
    number,
    time,  // a weekday, a month, "yesterday"
    mark,
    other
};

enum class Form : std::uint8_t { base, s, past, ing };

struct Word {
    std::size_t begin = 0;  // in the sentence
    std::size_t end = 0;
    std::string text;
    std::string base;  // lower case, without its inflection
    Tag tag = Tag::other;
    Form form = Form::base;
    Sort sort = Sort::unknown;
    bool everyday = false;  // so common that it says little about a subject

    bool is_nominal() const { return tag == Tag::noun || tag == Tag::name || tag == Tag::code; }
    bool is_finite() const { return tag == Tag::auxiliary || (tag == Tag::verb && form != Form::ing); }
};

using Words = std::vector<Word>;

// For a pattern. Han is left out. These ranges compile many times faster than the Unicode classes.
constexpr std::string_view letter_or_digit =
    R"([0-9_A-Za-z\x{C0}-\x{D6}\x{D8}-\x{F6}\x{F8}-\x{1FFF}\x{3041}-\x{30FF}\x{AC00}-\x{D7AF}\x{FF10}-\x{FF19}\x{FF21}-\x{FF3A}\x{FF41}-\x{FF5A}])";

// Words known to be names, in lower case, for where a capital proves nothing: at the start of a sentence.
using KnownNames = std::set<std::string, std::less<>>;

// Cuts an English or Chinese sentence into words and guesses each one's part of speech, from the lexicon and a few
// rules of context. It is a guess: what is built on it must tolerate mistakes.
Words tag_words(std::string_view sentence, const KnownNames& names = {});

}  // namespace reme
