#include "workspace/markdown_link.hpp"

#include "base/error.hpp"
#include "base/path.hpp"
#include "base/pattern.hpp"

namespace reme {

// cmark does not tell where in the text a destination stands, which a move must know.
std::vector<MarkdownLink> find_markdown_links(std::string_view paragraph) {
    static const Pattern destination{
        R"re((?m)(?:^|[^\\])\]\( *(?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))(?: +(?:"[^"\n]*"|'[^'\n]*'))? *\)|)re"
        R"re(^ {0,3}\[[^\]^\n][^\]\n]*\]: *(?:<([^<>\n]+)>|(\S+\.\w+(?:#\S*)?))(?: +["'(].*)? *$)re"};
    static const Pattern elsewhere{"^[^/?#]*:|^//|^#"};
    std::vector<MarkdownLink> links;
    if (!contains(paragraph, "](") && !contains(paragraph, "]:")) return links;
    for (const auto& [text, is_code] : code_spans_of(paragraph)) {
        for (const auto& found : is_code ? std::vector<Pattern::Groups>{} : destination.find_all(text)) {
            std::size_t group = 1;
            while (found[group].empty()) ++group;
            const auto url = found[group];
            if (elsewhere.occurs_in(url)) continue;
            const auto path = url.substr(0, url.find('#'));
            const auto anchor = url.substr(std::min(path.size() + 1, url.size()));
            links.push_back({path, {url_decoded(path), url_decoded(anchor), true}, group % 2 == 1});
        }
    }
    return links;
}

bool is_generated(const Document& document) {
    const Value& fields = document.frontmatter.fields;
    return fields.has("engine") || fields.has("session_id") || fields.has("source_resource") ||
           fields["kind"].text() == "remembered" || std::ranges::any_of(document.blocks, [](const Block& block) {
               return block.text.starts_with("- [[") && contains(block.text, "]] <!--");
           });
}

std::vector<MarkdownLink> markdown_links_of(const Document& document) {
    std::vector<MarkdownLink> links;
    for (const auto& block : document.blocks)
        if (block.kind != Block::Kind::code)
            std::ranges::move(find_markdown_links(block.text), std::back_inserter(links));
    if (!links.empty() && is_generated(document)) links.clear();
    return links;
}

std::string url_decoded(std::string_view text) {
    static const Pattern code{"%([0-9A-Fa-f]{2})"};
    return code.replace(text, [](const Pattern::Groups& found) {
        return std::string(1, static_cast<char>(std::stoi(std::string{found[1]}, nullptr, 16)));
    });
}

std::string as_destination(std::string_view path, bool is_bracketed) {
    std::string escaped;
    for (const char c : path)
        escaped += contains(is_bracketed ? "%#<>\\:" : "%#<>\\: ()", {&c, 1}) ? fmt::format("%{:02X}", int{c})
                                                                              : std::string{c};
    return escaped;
}

std::string path_from(std::string_view note, std::string_view file) {
    std::string up;
    auto folder = parent_of(note);
    for (; folder != "." && !is_under(file, folder); folder = parent_of(folder)) up += "../";
    return up.append(folder == "." ? file : file.substr(folder.size() + 1));
}

}  // namespace reme
