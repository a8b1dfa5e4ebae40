#pragma once
#include <string>
#include <string_view>

namespace reme {

constexpr char32_t invalid_character = 0x110000;

// Reads the character at `at` and moves past it. A bad byte gives invalid_character.
char32_t next_character(std::string_view text, std::size_t& at);
void append_character(std::string& text, char32_t character);
std::size_t character_count(std::string_view text);
bool is_valid_utf8(std::string_view text);

// A letter, digit or combining mark.
bool is_word_character(char32_t character);
bool is_capital(char32_t character);
bool is_han(char32_t character);

// Of a script whose words are not parted by spaces, or carry their particles: Han, kana, Hangul, Thai and its kin.
bool is_unspaced(char32_t character);

// Whether Han characters make up a good part of the text.
bool is_chinese(std::string_view text);

// Without case, accents or width: "Café", "CAFE" and "ｃａｆｅ" fold alike.
std::string fold(std::string_view text);

// Composed, and with its accents.
std::string lower_case(std::string_view text);

// Its letters and numbers alone, in NFKC and without case. Accents stay.
std::string bare_letters(std::string_view text);

// Composed (NFC).
std::string compose(std::string_view text);

// For the terminal: control characters but newline and tab become U+FFFD.
std::string printable(std::string_view text);

}  // namespace reme
