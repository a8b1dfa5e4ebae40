#include "base/text.hpp"

#include <charconv>
#include <cmath>
#include <cstring>

namespace reme {

std::size_t find_long(std::string_view text, std::string_view part, std::size_t from) {
    const void* found =
        from >= text.size() ? nullptr : memmem(&text[from], text.size() - from, part.data(), part.size());
    return found == nullptr ? std::string_view::npos
                            : static_cast<std::size_t>(static_cast<const char*>(found) - text.data());
}

std::string_view trim(std::string_view text, std::string_view characters) {
    const auto first = text.find_first_not_of(characters);
    if (first == std::string_view::npos) return text.substr(text.size());
    return text.substr(first, text.find_last_not_of(characters) - first + 1);
}

std::string ascii_lower(std::string_view text) {
    std::string lower{text};
    for (char& c : lower)
        if (is_upper(c)) c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    auto lines = split(text, '\n');
    if (lines.back().empty()) lines.pop_back();
    return lines;
}

std::string_view line_range(std::string_view text, std::size_t first, std::size_t last) {
    if (text.ends_with('\n')) text.remove_suffix(1);
    std::size_t begin = 0;
    for (std::size_t line = 1, at = 0;; ++line) {
        if (line == first) begin = at;
        const auto end = text.find('\n', at);
        if (end == std::string_view::npos || line >= last)
            return line < first ? std::string_view{} : text.substr(0, end).substr(begin);
        at = end + 1;
    }
}

std::vector<std::string_view> split_by_size(std::string_view text, std::size_t bytes) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        std::size_t size = std::min(bytes, text.size());
        while (size > 1 && size < text.size() && (text[size] & 0xc0) == 0x80) --size;
        for (const char boundary : {'\n', ' '}) {
            const auto at = text.substr(0, size).rfind(boundary);
            if (size == text.size() || at == std::string_view::npos || at < bytes / 2) continue;
            size = at + 1;
            break;
        }
        pieces.push_back(text.substr(0, size));
        text.remove_prefix(size);
    }
    return pieces;
}

std::string join(const Strings& parts, std::string_view separator) {
    std::string joined;
    for (const auto& part : parts) {
        if (&part != parts.data()) joined += separator;
        joined += part;
    }
    return joined;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (auto at = text.find(from); at != std::string_view::npos && !from.empty(); at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string one_line(std::string_view text) {
    std::string line;
    for (const char c : text) {
        if (static_cast<unsigned char>(c) > ' ' && c != '\x7f')
            line += c;
        else if (!line.empty() && line.back() != ' ')
            line += ' ';
    }
    if (line.ends_with(' ')) line.pop_back();
    return line;
}

std::string shorten(std::string_view text, std::size_t bytes) {
    std::string line = one_line(text);
    if (line.size() <= bytes) return line;
    std::size_t end = bytes;
    while (end > 0 && (line[end] & 0xc0) == 0x80) --end;
    if (const auto space = line.rfind(' ', end); space != std::string::npos && space > bytes / 2) end = space;
    return line.substr(0, end) + "…";
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

// Apple's library has no from_chars for a double.
std::optional<double> parse_number(std::string_view text) {
    if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
    const std::string whole{text};
    char* end = nullptr;
    const double number = std::strtod(whole.c_str(), &end);
    return *end == '\0' && std::isfinite(number) ? std::optional{number} : std::nullopt;
}

}  // namespace reme
