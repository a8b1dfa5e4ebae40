#include "base/unicode.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "base/text.hpp"

namespace reme {
namespace {

bool all_ascii(std::string_view text) { return std::all_of(text.begin(), text.end(), is_ascii); }

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string mapped(std::string_view text, int options) {
    utf8proc_uint8_t* result = nullptr;
    const auto size = utf8proc_map(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &result,
                                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner{result, std::free};
    if (size < 0) return std::string{text};
    return {reinterpret_cast<const char*>(result), static_cast<std::size_t>(size)};
}

}  // namespace

char32_t next_character(std::string_view text, std::size_t& at) {
    if (is_ascii(text[at])) return static_cast<char32_t>(text[at++]);
    utf8proc_int32_t character = 0;
    const auto size =
        utf8proc_iterate(bytes_of(text) + at, static_cast<utf8proc_ssize_t>(text.size() - at), &character);
    at += size > 0 ? static_cast<std::size_t>(size) : 1;
    return size > 0 ? static_cast<char32_t>(character) : invalid_character;
}

void append_character(std::string& text, char32_t character) {
    utf8proc_uint8_t bytes[4];
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes);
    text.append(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size));
}

std::size_t character_count(std::string_view text) {
    return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; }));
}

bool is_valid_utf8(std::string_view text) {
    if (all_ascii(text)) return true;
    for (std::size_t at = 0; at < text.size();)
        if (next_character(text, at) == invalid_character) return false;
    return true;
}

bool is_word_character(char32_t character) {
    if (character < 0x80) return is_alnum(static_cast<char>(character));
    if (character >= 0xfe00 && character <= 0xfe0f) return false;  // the marks that select an emoji's form
    const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

bool is_capital(char32_t character) { return utf8proc_isupper(static_cast<utf8proc_int32_t>(character)) != 0; }

bool is_han(char32_t c) {
    return (c >= 0x3400 && c <= 0x9fff) || (c >= 0xf900 && c <= 0xfaff) || (c >= 0x20000 && c <= 0x323af);
}

bool is_unspaced(char32_t c) {
    if (c < 0xe00) return false;
    return is_han(c) || c <= 0xeff || (c >= 0x1000 && c <= 0x109f) || (c >= 0x1100 && c <= 0x11ff) ||
           (c >= 0x1780 && c <= 0x17ff) || (c >= 0x3005 && c <= 0x3007) || (c >= 0x3040 && c <= 0x30ff) ||
           (c >= 0xac00 && c <= 0xd7af) || (c >= 0xff66 && c <= 0xff9f);
}

bool is_chinese(std::string_view text) {
    std::size_t han = 0;
    std::size_t latin = 0;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t character = next_character(text, at);
        han += is_han(character);
        latin += character < 0x80 && is_alpha(static_cast<char>(character));
    }
    return han * 6 > latin;
}

std::string bare_letters(std::string_view text) {
    const auto folded = mapped(text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD);
    std::string bare;
    for (std::size_t at = 0; at < folded.size();) {
        const char32_t character = next_character(folded, at);
        const char kind = utf8proc_category_string(static_cast<utf8proc_int32_t>(character))[0];
        if (kind == 'L' || kind == 'N') append_character(bare, character);
    }
    return bare;
}

std::string fold(std::string_view text) {
    if (all_ascii(text)) return ascii_lower(text);
    const auto parts = mapped(text, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    // Only Latin accents and the optional vowels of Hebrew and Arabic go: in Thai, Devanagari or kana a mark makes
    // another word.
    std::string bare;
    for (std::size_t at = 0; at < parts.size();) {
        const std::size_t begin = at;
        const char32_t character = next_character(parts, at);
        const bool optional = (character >= 0x300 && character <= 0x36f) ||
                              (character >= 0x591 && character <= 0x5c7) || (character >= 0x64b && character <= 0x652);
        if (!optional) bare.append(parts, begin, at - begin);
    }
    return compose(bare);
}

std::string lower_case(std::string_view text) {
    if (all_ascii(text)) return ascii_lower(text);
    const auto composed = mapped(text, UTF8PROC_COMPOSE | UTF8PROC_IGNORE);
    std::string lower;
    for (std::size_t at = 0; at < composed.size();)
        append_character(lower, static_cast<char32_t>(
                                    utf8proc_tolower(static_cast<utf8proc_int32_t>(next_character(composed, at)))));
    return lower;
}

std::string compose(std::string_view text) {
    return all_ascii(text) ? std::string{text} : mapped(text, UTF8PROC_COMPOSE);
}

std::string printable(std::string_view text) {
    std::string safe;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t c = next_character(text, at);
        const bool control = (c < ' ' && c != '\n' && c != '\t') || (c >= 0x7f && c < 0xa0) || c == invalid_character;
        append_character(safe, control ? U'\ufffd' : c);
    }
    return safe;
}

}  // namespace reme
