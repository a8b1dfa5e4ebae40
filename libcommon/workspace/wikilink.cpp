#include "workspace/wikilink.hpp"

#include <map>
#include <set>

#include "base/path.hpp"
#include "base/pattern.hpp"

namespace reme {
namespace {

constexpr auto npos = std::string_view::npos;

void find_in_prose(std::string_view text, std::vector<Wikilink>& links) {
    for (auto open = text.find("[["); open != npos; open = text.find("[[", open + 1)) {
        const auto close = text.find_first_of("[]\n", open + 2);
        if (close == npos) return;
        if (!text.substr(close).starts_with("]]") || (open > 0 && text[open - 1] == '\\')) continue;
        Wikilink link{text.substr(open, close + 2 - open), text.substr(open + 2, close - open - 2), {}, {}};
        bool complete = true;
        for (const auto& [mark, part] : {std::pair{'|', &link.label}, {'#', &link.anchor}}) {
            const auto at = link.target.find(mark);
            if (at == npos) continue;
            *part = trim(link.target.substr(at + 1));
            link.target = link.target.substr(0, at);
            if (link.target.ends_with('\\')) link.target.remove_suffix(1);  // a table cell escapes the bar
            complete = complete && !part->empty();
        }
        link.target = trim(link.target);
        if (complete && !link.target.empty()) links.push_back(link);
    }
}

class LinkList {
public:
    void add_from(std::string_view text) {
        for (const auto& link : find_wikilinks(text))
            if (seen_.emplace(link.target, link.anchor).second)
                links.push_back({std::string{link.target}, std::string{link.anchor}});
    }

    void add_from_field(const Value& value) {
        add_from(value.text());
        // YAML reads an unquoted [[x]] as a list in a list.
        const auto sole = [](const Value& list) { return list.is_list() && list.items().size() == 1; };
        if (sole(value) && sole(value.items()[0]) && !value.items()[0].items()[0].text().empty())
            add_from("[[" + value.items()[0].items()[0].text() + "]]");
        for (const auto& item : value.items()) add_from_field(item);
    }

    std::vector<Link> links;

private:
    std::set<std::pair<std::string, std::string>> seen_;
};

}  // namespace

std::string_view Wikilink::shown() const {
    if (!label.empty()) return label;
    return target.ends_with(".md") ? file_stem(target) : file_name(target);
}

std::string Link::beside(std::string_view source) const {
    return normal_path(target.starts_with('/') ? target.substr(1) : parent_of(source) + "/" + target);
}

std::vector<TextPiece> code_spans_of(std::string_view paragraph) {
    // The places of the runs of backticks, by length, so that unclosed ones cost no more than closed ones.
    std::map<std::size_t, std::set<std::size_t>> runs;
    const auto run_end = [&](std::size_t at) {
        return std::min(paragraph.find_first_not_of('`', at), paragraph.size());
    };
    for (auto at = paragraph.find('`'); at != npos; at = paragraph.find('`', run_end(at)))
        runs[run_end(at) - at].insert(at);

    std::vector<TextPiece> pieces;
    std::size_t done = 0;
    for (auto at = paragraph.find('`'); at != npos; at = paragraph.find('`', std::max(done, run_end(at)))) {
        const std::size_t open = at + (at > 0 && paragraph[at - 1] == '\\');
        const auto& same = runs[run_end(at) - open];
        const auto close = same.upper_bound(open);
        if (close == same.end()) continue;
        pieces.push_back({paragraph.substr(done, open - done), false});
        done = run_end(*close);
        pieces.push_back({paragraph.substr(open, done - open), true});
    }
    pieces.push_back({paragraph.substr(done), false});
    return pieces;
}

std::vector<Wikilink> find_wikilinks(std::string_view paragraph) {
    std::vector<Wikilink> links;
    if (!contains(paragraph, "[[")) return links;
    for (const auto& piece : code_spans_of(paragraph))
        if (!piece.is_code) find_in_prose(piece.text, links);
    return links;
}

std::string without_links(std::string_view paragraph) {
    std::string text;
    std::size_t done = 0;
    for (const auto& link : find_wikilinks(paragraph)) {
        text.append(paragraph.substr(done, begin_in(paragraph, link.whole) - done)).append(link.shown());
        done = end_in(paragraph, link.whole);
    }
    return text.append(paragraph.substr(done));
}

std::vector<Link> links_of(const Document& document) {
    LinkList list;
    list.add_from_field(document.frontmatter.fields);
    for (const auto& block : document.blocks)
        if (block.kind != Block::Kind::code) list.add_from(block.text);
    return std::move(list.links);
}

}  // namespace reme
