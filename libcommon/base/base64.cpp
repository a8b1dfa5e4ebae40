#include "base/base64.hpp"

#include "base/error.hpp"

namespace reme {
namespace {

constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string to_base64(std::string_view bytes) {
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const auto group = bytes.substr(at, 3);
        std::size_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i) bits = bits << 8 | (i < group.size() ? group[i] & 0xff : 0);
        for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

std::string from_base64(std::string_view text) {
    std::string bytes;
    std::size_t bits = 0;
    std::size_t count = 0;
    for (const char digit : text.substr(0, text.find_last_not_of('=') + 1)) {
        const std::size_t value = digits.find(digit);
        if (value == std::string_view::npos) throw Error{"the content is not base64"};
        bits = bits << 6 | value;
        if ((count += 6) >= 8) bytes += static_cast<char>(bits >> (count -= 8));
    }
    return bytes;
}

}  // namespace reme
