#include "workspace/tags.hpp"

#include "base/pattern.hpp"
#include "workspace/markdown_link.hpp"

namespace reme {
namespace {

// As in Obsidian, a tag follows a space and is not all digits.
void add_tags_in(std::string_view prose, Strings& tags) {
    static const Pattern tag{R"((?:^|\s)#(?:\[\[([^\[\]\n]+)\]\]|([\pL\pN_][\pL\pM\pN_/-]*)))"};
    static const Pattern property{R"((?m)^[ \t]*(?:- )?tags:: *(.+))"};
    for (const auto& found : tag.find_all(prose))
        if (const auto name = trim(found[found[1].empty() ? 2 : 1], "/ "); !std::ranges::all_of(name, is_digit))
            add_once(tags, std::string{name});
    for (const auto& found : property.find_all(prose))
        for (const auto listed : split(found[1], ','))
            if (const auto name = trim(listed, " #[]\r"); !name.empty()) add_once(tags, std::string{name});
}

}  // namespace

Strings tags_of(const Document& document) {
    constexpr std::size_t most = 200;
    Strings tags = document.frontmatter.tags();
    if (is_generated(document)) return tags;
    for (const auto& block : document.blocks) {
        const bool is_prose = block.kind == Block::Kind::paragraph || block.kind == Block::Kind::heading;
        const auto text = block.kind == Block::Kind::heading ? block.title() : block.text;
        if (!is_prose || tags.size() >= most || (!contains(text, "#") && !contains(text, "tags::"))) continue;
        for (const auto& piece : code_spans_of(text))
            if (!piece.is_code) add_tags_in(piece.text, tags);
    }
    return tags;
}

}  // namespace reme
