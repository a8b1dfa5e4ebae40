#include "statements/statement.hpp"

#include "base/hash.hpp"
#include "base/pattern.hpp"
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
    // Between figures, and around a star that stands alone, spacing means something: "1 15 *" is not "11 5".
    static const Pattern gap{R"(([\d*]) +([\d*])|(?:^| )\*(?: |$))"};
    auto key = comparable(gap.replace(gap.replace(without_marker(line), "\\1|\\2"), "\\1|\\2"));
    if (key.ends_with("。")) key.resize(key.size() - 3);
    return hash_id({trim(key, ".!")}).substr(0, 8);
}

bool is_list_item(std::string_view line) { return without_marker(line).size() < line.size(); }

std::string spoken_form(std::string_view line) {
    return replace_all(replace_all(without_links(without_marker(line)), "\\[", "["), "\\<", "<");
}

}  // namespace reme
