#include "base/encoding.hpp"

#include <iconv.h>
#include <unicode/ucsdet.h>

#include <cerrno>
#include <deque>
#include <memory>
#include <span>
#include <unordered_map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reme {
namespace {

constexpr const char* utf8 = "UTF-8";
constexpr std::string_view byte_order_mark = "\ufeff";

// On ICU's scale of confidence.
constexpr int merely_possible = 10;
constexpr int likely = 50;
constexpr int certain = 100;

struct Converted {
    std::string bytes;
    bool is_whole = true;  // or else some bytes were no character, and became U+FFFD
};

// Nothing if iconv does not know one of the charsets.
std::optional<Converted> converted(std::string_view bytes, const std::string& from, const std::string& to = utf8) {
    const iconv_t opened = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter{opened, iconv_close};
    Converted result;
    char* source = const_cast<char*>(bytes.data());
    for (std::size_t left = bytes.size(); left > 0;) {
        char buffer[4096];
        char* target = buffer;
        std::size_t room = sizeof buffer;
        const bool is_bad = iconv(opened, &source, &left, &target, &room) == ~std::size_t{0} && errno != E2BIG;
        result.bytes.append(buffer, target);
        if (!is_bad) continue;
        const std::size_t unit = std::min<std::size_t>(from.starts_with("UTF-16") ? 2 : 1, left);
        source += unit;
        left -= unit;
        result.bytes += "\ufffd";
        result.is_whole = false;
    }
    return result;
}

// A log that was cut inside a character, or a note with one pasted byte, is still UTF-8.
bool is_mostly_utf8(std::string_view bytes) {
    if (is_valid_utf8(bytes)) return true;
    std::ptrdiff_t balance = 0;
    for (std::size_t at = 0; at < bytes.size();)
        if (const char32_t character = next_character(bytes, at); character >= 0x80)
            balance += character == invalid_character ? -1 : 1;
    return balance >= 0;
}

// Zero bytes are valid UTF-8, but they mostly mean UTF-16.
bool is_plainly_utf8(std::string_view bytes) { return !contains(bytes, {"\0", 1}) && is_mostly_utf8(bytes); }

std::string repaired(std::string bytes) {
    if (is_valid_utf8(bytes)) return bytes;
    static const Strings strays = [] {
        Strings all;
        for (int byte = 0x80; byte <= 0xff; ++byte)
            all.push_back(
                converted(std::string(1, static_cast<char>(byte)), "WINDOWS-1252").value_or(Converted{"\ufffd"}).bytes);
        return all;
    }();
    std::string text;
    for (std::size_t at = 0; at < bytes.size();) {
        const std::size_t begin = at;
        if (next_character(bytes, at) == invalid_character)
            text += strays[bytes[begin] & 0x7f];
        else
            text.append(bytes, begin, at - begin);
    }
    return text;
}

// With its mark, its line endings and any stray bytes.
std::string as_utf8(std::string bytes, const std::string& charset) {
    auto text = charset == utf8 ? std::nullopt : converted(bytes, charset);
    return text ? std::move(text->bytes) : std::move(bytes);
}

std::string charset_for(std::string_view bytes, const std::string& declared) {
    return !declared.empty() && !is_plainly_utf8(bytes) && converted({}, declared) ? declared : charset_of(bytes).name;
}

}  // namespace

Charset charset_of(std::string_view bytes) {
    if (is_plainly_utf8(bytes)) return {};
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector{ucsdet_open(&status)};
    ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    const bool could_be_utf8 = is_mostly_utf8(bytes);
    for (const UCharsetMatch* match : std::span{matches, static_cast<std::size_t>(count)}) {
        const int confidence = ucsdet_getConfidence(match, &status);
        const std::string name = ucsdet_getName(match, &status);
        if (confidence <= merely_possible || (could_be_utf8 && (!name.starts_with("UTF") || confidence < likely)))
            continue;
        if (const auto text = converted(bytes, name); text && (text->is_whole || confidence == certain))
            return {name, confidence >= likely};
    }
    return {utf8, could_be_utf8};
}

std::string decode_text(std::string bytes, const std::string& declared) {
    const bool is_clean = !contains(bytes, {"\0", 1}) && is_valid_utf8(bytes);
    auto text = is_clean ? std::move(bytes) : repaired(as_utf8(bytes, charset_for(bytes, declared)));
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    if (contains(text, "\r")) text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
    return text;
}

std::string require_charset(const std::string& name) {
    if (name.empty() || !converted({}, name)) throw Error{"'{}' is not an encoding; iconv -l lists them", name};
    return name;
}

std::string encode_like(std::string_view text, std::string_view original) {
    const auto [charset, is_sure] = charset_of(original);
    const std::string saved = as_utf8(std::string{original}, charset);
    std::string result{saved.starts_with(byte_order_mark) ? byte_order_mark : ""};

    std::unordered_map<std::string, std::deque<std::string_view>> saved_lines;
    std::string_view ending;
    for (auto rest = std::string_view{saved}.substr(result.size()); !rest.empty();) {
        const auto length = rest.find_first_of("\r\n");
        if (length == std::string_view::npos) break;
        const std::size_t ending_size = rest.substr(length).starts_with("\r\n") ? 2 : 1;
        if (ending.empty()) ending = rest.substr(length, ending_size);
        saved_lines[repaired(std::string{rest.substr(0, length)})].push_back(rest.substr(0, length + ending_size));
        rest.remove_prefix(length + ending_size);
    }

    const auto lines = split(text, '\n');
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        auto& same = saved_lines[std::string{lines[i]}];
        if (same.empty()) {
            result.append(lines[i]).append(ending.empty() ? "\n" : ending);
        } else {
            result += same.front();
            same.pop_front();
        }
    }
    result += lines.back();
    if (charset == utf8 && is_valid_utf8(result)) return result;
    auto bytes = charset == utf8 ? result : converted(result, utf8, charset).value_or(Converted{}).bytes;
    if (decode_text(bytes) == text) return bytes;
    if (is_sure || charset.starts_with("UTF-16")) return repaired(std::move(result));
    // The old lines may have been misread, so they must not be converted.
    Strings parts;
    for (const auto line : split(result, '\n')) {
        const auto part = converted(line, utf8, charset);
        parts.emplace_back(part && part->is_whole ? part->bytes : line);
    }
    return join(parts, "\n");
}

}  // namespace reme
