#include "dream/statement.hpp"

#include "base/hash.hpp"
#include "base/unicode.hpp"
#include "workspace/wikilink.hpp"

namespace reme {

std::string comparable(std::string_view text) {
    std::string folded;
    for (const auto line : split_lines(text)) folded += fold(without_links(without_marker(line)));
    for (const char* mark : {"“", "”"}) folded = replace_all(folded, mark, "\"");
    for (const char* mark : {"‘", "’"}) folded = replace_all(folded, mark, "'");
    std::erase_if(folded,
                  [](char c) { return is_space(c) || c == '*' || c == '_' || c == '`' || c == '~' || c == '\\'; });
    return folded;
}

std::string statement_id(std::string_view line) {
    auto key = comparable(line);
    if (key.ends_with("。")) key.resize(key.size() - 3);
    return hash_id({trim(key, ".!")}).substr(0, 8);
}

std::string spoken_form(std::string_view line) {
    return replace_all(replace_all(without_links(without_marker(line)), "\\[", "["), "\\<", "<");
}

}  // namespace reme
