#include "notes/html.hpp"

#include <cmark.h>
#include <memory>
#include "base/pattern.hpp"
#include "notes/listing.hpp"
#include "workspace/markdown.hpp"
#include "workspace/markdown_link.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

using Tree = std::unique_ptr<cmark_node, void (*)(cmark_node*)>;

std::string escaped(std::string_view text) {
    std::string html;
    // cmark takes what we give it only up to a zero byte.
    for (const char c : replace_all(text, {"\0", 1}, "\ufffd"))
        html += contains("&<>\"'", {&c, 1}) ? fmt::format("&#{};", int{c}) : std::string{c};
    return html;
}

std::string_view text_or_none(const char* text) { return text != nullptr ? text : ""; }

std::vector<cmark_node*> nodes_of(cmark_node* root) {
    std::vector<cmark_node*> nodes;
    const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk{cmark_iter_new(root), cmark_iter_free};
    for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE; event = cmark_iter_next(walk.get()))
        if (event == CMARK_EVENT_ENTER) nodes.push_back(cmark_iter_get_node(walk.get()));
    return nodes;
}

std::string words_in(cmark_node* node) {
    std::string words;
    for (cmark_node* inner : nodes_of(node)) words += text_or_none(cmark_node_get_literal(inner));
    return words;
}

// cmark knows no wikilinks, so each becomes a link to "wikilink:N" first. Every line stays where it was.
class Renderer {
public:
    explicit Renderer(const ResolveLink& resolve) : resolve_{resolve} {}

    std::string render(std::string_view note) {
        const Document document = parse_document(note, {});
        std::string source(document.frontmatter.lines, '\n');
        std::size_t done = document.frontmatter.bytes;
        for (const auto& block : document.blocks) {
            if (block.kind != Block::Kind::paragraph && block.kind != Block::Kind::heading) continue;
            for (const auto& link : find_wikilinks(block.text)) {
                source += note.substr(done, begin_in(note, link.whole) - done);
                static const Pattern punctuation{"[[:punct:]]"};
                source += fmt::format("[{}](wikilink:{})",
                                      replace_all(punctuation.replace(link.shown(), "\\\\\\0"), "\\|", "&#124;"),
                                      links_.size());
                links_.push_back({std::string{link.target}, std::string{link.anchor}});
                done = end_in(note, link.whole);
            }
        }
        source += note.substr(done);
        return html_of(source, CMARK_OPT_SOURCEPOS);
    }

private:
    // A node that is taken out is kept until the end, since the walk may still come to its children.
    static void put(cmark_node* node, cmark_node_type type, const std::string& before, const std::string& after,
                    std::vector<Tree>& removed) {
        cmark_node* fresh = cmark_node_new(type);
        cmark_node_set_on_enter(fresh, before.c_str());
        cmark_node_set_on_exit(fresh, after.c_str());
        while (cmark_node* child = after.empty() ? nullptr : cmark_node_first_child(node))
            cmark_node_append_child(fresh, child);
        cmark_node_replace(node, fresh);
        removed.emplace_back(node, cmark_node_free);
    }

    // What stands before and after its words; with nothing after, the words are dropped.
    std::pair<std::string, std::string> tags_for(cmark_node* node) const {
        static const Pattern outward{"(?i)^(?:https?://|mailto:)"};
        static const Pattern elsewhere{"^[^/?#]*:|^//"};
        const auto url = text_or_none(cmark_node_get_url(node));
        if (outward.occurs_in(url))
            return {fmt::format(R"(<a href="{}" rel="noopener noreferrer" target="_blank">{})", escaped(url),
                                words_in(node).empty() ? escaped(url) : ""),
                    "</a>"};
        const auto number =
            static_cast<std::size_t>(url.starts_with("wikilink:") ? parse_integer(url.substr(9)).value_or(-1) : -1);
        const bool is_wikilink = number < links_.size();
        if (!is_wikilink && elsewhere.occurs_in(url)) return {"<span>", "</span>"};
        const auto hash = std::min(url.find('#'), url.size());
        const Link link = is_wikilink ? links_[number]
                                      : Link{url_decoded(url.substr(0, hash)),
                                             url_decoded(url.substr(std::min(hash + 1, url.size())))};
        const auto path = resolve_(link.target, !is_wikilink);
        if (cmark_node_get_type(node) == CMARK_NODE_IMAGE && path && media_type_of(*path).starts_with("image/"))
            return {fmt::format(R"(<img data-path="{}" alt="{}">)", escaped(*path), escaped(words_in(node))), ""};
        return {fmt::format(R"(<a class="wikilink{}" data-path="{}" data-anchor="{}">)", path ? "" : " missing",
                            escaped(path.value_or(link.target)), escaped(link.anchor)),
                "</a>"};
    }

    // Nothing unless the lines are a table as GitHub writes them.
    std::optional<std::string> table_of(std::string_view text, int first_line) const {
        static const Pattern rule{R"(\s*\|? *:?-+:? *(?:\| *:?-+:? *)+\|?\s*)"};
        const auto rows = split_lines(text);
        if (rows.size() < 2 || !rule.matches(rows[1])) return std::nullopt;
        std::string html = "<table>";
        for (std::size_t i = 0; i < rows.size(); i += i == 0 ? 2 : 1) {
            html += fmt::format(R"(<tr data-sourcepos="{0}:1-{0}:1">)", first_line + static_cast<int>(i));
            const auto row = replace_all(trim(trim(rows[i]), "|"), "\\|", "&#124;");
            for (const auto cell : split(row, '|'))
                html += fmt::format("<{0}>{1}</{0}>", i == 0 ? "th" : "td", html_of(trim(cell), CMARK_OPT_DEFAULT));
            html += "</tr>";
        }
        return html + "</table>";
    }

    static void show_box(cmark_node* text) {
        const std::string literal = cmark_node_get_literal(text);
        cmark_node* paragraph = cmark_node_parent(text);
        if (cmark_node_previous(text) != nullptr ||
            cmark_node_get_type(cmark_node_parent(paragraph)) != CMARK_NODE_ITEM)
            return;
        if (literal.starts_with("[ ] ") || ascii_lower(literal).starts_with("[x] "))
            cmark_node_set_literal(text, ((literal[1] == ' ' ? "☐" : "☑") + literal.substr(3)).c_str());
    }

    std::string html_of(std::string_view source, int options) const {
        static const Pattern comment{R"((?s)<!--.*?-->)"};
        const Tree root{cmark_parse_document(source.data(), source.size(), CMARK_OPT_VALIDATE_UTF8), cmark_node_free};
        const auto lines = split_lines(source);
        std::vector<Tree> removed;
        for (cmark_node* node : nodes_of(root.get())) {
            const auto type = cmark_node_get_type(node);
            const auto first = static_cast<std::size_t>(cmark_node_get_start_line(node));
            const auto last = std::min(static_cast<std::size_t>(cmark_node_get_end_line(node)), lines.size());
            if (type == CMARK_NODE_TEXT) show_box(node);
            if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
                const auto [before, after] = tags_for(node);
                put(node, CMARK_NODE_CUSTOM_INLINE, before, after, removed);
            } else if (type == CMARK_NODE_HTML_INLINE || type == CMARK_NODE_HTML_BLOCK) {
                const auto text = comment.replace(cmark_node_get_literal(node), "");
                if (type == CMARK_NODE_HTML_INLINE) put(node, CMARK_NODE_CUSTOM_INLINE, escaped(text), {}, removed);
                if (type == CMARK_NODE_HTML_BLOCK)
                    put(node, CMARK_NODE_CUSTOM_BLOCK, trim(text).empty() ? "" : render_line(first, {}, trim(text)), {},
                        removed);
            } else if (type == CMARK_NODE_PARAGRAPH && first < last && cmark_node_parent(node) == root.get()) {
                const std::string_view text{lines[first - 1].data(), lines[last - 1].data() + lines[last - 1].size()};
                if (const auto table = table_of(text, static_cast<int>(first)))
                    put(node, CMARK_NODE_CUSTOM_BLOCK, *table, {}, removed);
            }
        }
        const std::unique_ptr<char, void (*)(void*)> html{cmark_render_html(root.get(), options), std::free};
        return html.get();
    }

    const ResolveLink& resolve_;
    std::vector<Link> links_;
};

}  // namespace

std::string render_markdown(std::string_view note, const ResolveLink& resolve) {
    return is_too_dense(note) ? render_preformatted(note) : Renderer{resolve}.render(note);
}

std::string render_line(std::size_t number, std::string_view label, std::string_view text) {
    return fmt::format(R"(<p data-sourcepos="{0}:1-{0}:1">{1}{2}</p>)"
                       "\n",
                       number, label.empty() ? "" : "<strong>" + escaped(label) + "</strong> ",
                       replace_all(escaped(text), "\n", "<br>"));
}

std::string render_preformatted(std::string_view text) {
    return fmt::format(R"(<pre data-sourcepos="1:1-{}:1"><code>{}</code></pre>)",
                       std::max<std::size_t>(split_lines(text).size(), 1), escaped(text));
}

}  // namespace reme
