#include "documents/charset.hpp"

#include <iconv.h>
#include <uchardet.h>
#include <memory>
#include <optional>
#include "base/encoding.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "text/word_set.hpp"

namespace reme {
namespace {

std::optional<std::string> converted(std::string bytes, const std::string& charset) {
    const iconv_t opened = iconv_open("UTF-8", charset.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
    const std::unique_ptr<void, int (*)(iconv_t)> converter{opened, iconv_close};
    std::string text(3 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t left = bytes.size();
    std::size_t room = text.size();
    if (iconv(opened, &from, &left, &to, &room) == static_cast<std::size_t>(-1)) return std::nullopt;
    text.resize(text.size() - room);
    return text;
}

// uchardet wants more than the few Chinese words of a table. No Western text has all its accents in pairs.
bool is_all_han_pairs(std::string_view bytes) {
    std::size_t pairs = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (is_ascii(bytes[at])) continue;
        if (static_cast<unsigned char>(bytes[at]) < 0xa1 || ++at == bytes.size() || is_ascii(bytes[at])) return false;
        pairs += at + 1 < bytes.size() && !is_ascii(bytes[at + 1]) ? 1 : 0;
    }
    return pairs > 0;
}

// Empty for a Latin charset: those are too alike to tell apart, and decode_text reads the commonest.
std::string charset_of(std::string_view bytes) {
    static const WordSet east_asian{"GB18030 BIG5 SHIFT_JIS EUC-JP EUC-KR UHC"};
    static const WordSet other_scripts{"WINDOWS-1251 KOI8-R WINDOWS-1253 ISO-8859-7 WINDOWS-1255 WINDOWS-1256"};
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector{uchardet_new(), uchardet_delete};
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    uchardet_data_end(detector.get());
    std::string name = uchardet_get_charset(detector.get());
    const auto in_runs = std::adjacent_find(bytes.begin(), bytes.end(),
                                            [](char a, char b) { return !is_ascii(a) && !is_ascii(b); }) != bytes.end();
    if (in_runs && east_asian.contains(name)) return name;
    if (is_all_han_pairs(bytes)) return "GB18030";
    return in_runs && other_scripts.contains(name) ? name : "";
}

}  // namespace

std::string decode_document(std::string bytes) {
    const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") || contains(bytes, {"\0", 1});
    const auto charset = is_utf16 || is_valid_utf8(bytes) ? "" : charset_of(bytes);
    if (auto text = charset.empty() ? std::nullopt : converted(bytes, charset)) bytes = std::move(*text);
    return decode_text(std::move(bytes));
}

std::string decode_declared(std::string bytes, const std::string& declared) {
    // Browsers read these as the larger charsets that took their place.
    const auto charset = declared == "iso-8859-1" ? "windows-1252" : declared == "gb2312" ? "gb18030" : declared;
    auto text = charset.empty() || is_valid_utf8(bytes) ? std::nullopt : converted(bytes, charset);
    return decode_document(text ? std::move(*text) : std::move(bytes));
}

std::string charset_named_in(std::string_view text) {
    static const Pattern named{R"((?i)charset *= *["']?([\w.:-]+))"};
    const auto found = named.find(text);
    return found.empty() ? "" : ascii_lower(found[1]);
}

}  // namespace reme
