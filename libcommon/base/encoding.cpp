#include "base/encoding.hpp"

#include <deque>
#include <unordered_map>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reme {
namespace {

enum class Encoding { utf8, utf16_little, utf16_big };

struct Form {
    Encoding encoding = Encoding::utf8;
    std::string_view mark;
};

constexpr std::u16string_view windows_1252 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

Form form_of(std::string_view bytes) {
    for (const Form form : {Form{Encoding::utf8, "\xef\xbb\xbf"}, Form{Encoding::utf16_little, "\xff\xfe"},
                            Form{Encoding::utf16_big, "\xfe\xff"}})
        if (bytes.starts_with(form.mark)) return form;
    if (bytes.size() >= 4 && bytes.size() % 2 == 0) {
        if (bytes[0] != 0 && bytes[1] == 0 && bytes[3] == 0) return {Encoding::utf16_little, {}};
        if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0) return {Encoding::utf16_big, {}};
    }
    return {};
}

std::string from_utf16(std::string_view bytes, Encoding encoding) {
    const std::size_t low = encoding == Encoding::utf16_little ? 0 : 1;
    const auto unit = [&](std::size_t at) -> char32_t {
        return static_cast<unsigned char>(bytes[at + low]) | static_cast<unsigned char>(bytes[at + 1 - low]) << 8;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t character = unit(at);
        if ((character & 0xfc00) == 0xd800 && at + 3 < bytes.size() && (unit(at + 2) & 0xfc00) == 0xdc00) {
            at += 2;
            character = 0x10000 + ((character & 0x3ff) << 10) + (unit(at) & 0x3ff);
        }
        append_character(text, character >= 0xd800 && character < 0xe000 ? U'\ufffd' : character);
    }
    return text;
}

std::string to_utf16(std::string_view text, Encoding encoding) {
    std::string bytes;
    const auto put = [&](char32_t unit) {
        const bool little = encoding == Encoding::utf16_little;
        bytes += static_cast<char>(little ? unit : unit >> 8);
        bytes += static_cast<char>(little ? unit >> 8 : unit);
    };
    for (std::size_t at = 0; at < text.size();) {
        const char32_t character = next_character(text, at);
        if (character >= 0x10000) put(0xd800 + ((character - 0x10000) >> 10));
        put(character >= 0x10000 ? 0xdc00 + (character & 0x3ff) : character);
    }
    return bytes;
}

std::string repaired(std::string bytes) {
    if (is_valid_utf8(bytes)) return bytes;
    std::string text;
    for (std::size_t at = 0; at < bytes.size();) {
        const char32_t byte = static_cast<unsigned char>(bytes[at]);
        const char32_t character = next_character(bytes, at);
        if (character != invalid_character)
            append_character(text, character);
        else
            append_character(text, byte < 0xa0 ? windows_1252[byte - 0x80] : byte);
    }
    return text;
}

// As it is if a character does not fit, or the bytes would read as other text.
std::string to_windows_1252(std::string_view text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t character = next_character(text, at);
        const auto place = windows_1252.find(static_cast<char16_t>(character));
        bytes += static_cast<char>(place == std::u16string_view::npos ? character : 0x80 + place);
    }
    return repaired(bytes) == text ? bytes : std::string{text};
}

// Whether it has bytes beyond ASCII, and none of them are UTF-8.
bool is_windows_1252(std::string_view bytes) {
    for (std::size_t at = 0; at < bytes.size();)
        if (const char32_t character = next_character(bytes, at); character >= 0x80 && character != invalid_character)
            return false;
    return !is_valid_utf8(bytes);
}

std::string without_form(std::string_view bytes, const Form& form) {
    bytes.remove_prefix(form.mark.size());
    return form.encoding == Encoding::utf8 ? std::string{bytes} : from_utf16(bytes, form.encoding);
}

}  // namespace

std::string decode_text(std::string bytes) {
    if (const Form form = form_of(bytes); !form.mark.empty() || form.encoding != Encoding::utf8)
        bytes = without_form(bytes, form);
    if (contains(bytes, "\r")) bytes = replace_all(replace_all(bytes, "\r\n", "\n"), "\r", "\n");
    return repaired(std::move(bytes));
}

std::string encode_like(std::string_view text, std::string_view original) {
    const Form form = form_of(original);
    const std::string saved = without_form(original, form);

    std::unordered_map<std::string, std::deque<std::string_view>> saved_lines;
    std::string_view ending;
    for (std::string_view rest = saved; !rest.empty();) {
        const auto length = rest.find_first_of("\r\n");
        if (length == std::string_view::npos) break;
        const std::size_t ending_size = rest.substr(length).starts_with("\r\n") ? 2 : 1;
        if (ending.empty()) ending = rest.substr(length, ending_size);
        saved_lines[repaired(std::string{rest.substr(0, length)})].push_back(rest.substr(0, length + ending_size));
        rest.remove_prefix(length + ending_size);
    }

    const bool is_legacy = form.mark.empty() && is_windows_1252(saved);
    const auto fresh = [&](std::string_view line) { return is_legacy ? to_windows_1252(line) : std::string{line}; };
    std::string result;
    const auto lines = split(text, '\n');
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        auto& same = saved_lines[std::string{lines[i]}];
        if (same.empty()) {
            result.append(fresh(lines[i])).append(ending.empty() ? "\n" : ending);
        } else {
            result += same.front();
            same.pop_front();
        }
    }
    result += fresh(lines.back());
    return std::string{form.mark} + (form.encoding == Encoding::utf8 ? result : to_utf16(result, form.encoding));
}

std::string to_base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const auto group = bytes.substr(at, 3);
        std::size_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i) bits = bits << 8 | (i < group.size() ? group[i] & 0xff : 0);
        for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

}  // namespace reme
