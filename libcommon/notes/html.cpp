#include "notes/html.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <memory>
#include "base/pattern.hpp"
#include "notes/dialect.hpp"
#include "notes/listing.hpp"
#include "workspace/markdown.hpp"
#include "workspace/markdown_link.hpp"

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

cmark_node* node_of(cmark_node_type type, const std::string& html) {
    cmark_node* node = cmark_node_new(type);
    cmark_node_set_literal(node, html.c_str());
    return node;
}

cmark_node* wrapper(const std::string& before, const std::string& after) {
    cmark_node* node = cmark_node_new(CMARK_NODE_CUSTOM_BLOCK);
    cmark_node_set_on_enter(node, before.c_str());
    cmark_node_set_on_exit(node, after.c_str());
    return node;
}

// The N of "scheme:N", if it is below `count`.
std::optional<std::size_t> number_in(std::string_view url, std::string_view scheme, std::size_t count) {
    const auto number = url.starts_with(scheme) ? parse_integer(url.substr(scheme.size())) : std::nullopt;
    if (!number || static_cast<std::size_t>(*number) >= count) return std::nullopt;
    return static_cast<std::size_t>(*number);
}

// Obsidian takes a picture's size from the end of its label, as in "a map|300x200".
std::string picture(const std::string& path, std::string_view label) {
    static const Pattern sized{R"(^(?:(.*)\|)? *(\d{1,4})(?:x(\d{1,4}))?$)"};
    const auto size = sized.find(label);
    auto html = fmt::format(R"(<img data-path="{}" alt="{}")", escaped(path), escaped(size.empty() ? label : size[1]));
    if (!size.empty()) html += fmt::format(R"( width="{}")", size[2]);
    if (!size.empty() && !size[3].empty()) html += fmt::format(R"( height="{}")", size[3]);
    return html + ">";
}

// What a note and those that it embeds have in common.
struct Rendering {
    const LinkTargets& targets;
    std::size_t embeds_left = 50;
    Strings embedding;  // the parts that are open now, so that none holds itself
};

// cmark is told to let HTML through. That is safe since every link, picture and piece of HTML is first made our own.
class Renderer {
public:
    Renderer(std::string_view note, const std::string& path, Rendering& rendering)
        : plain_{without_dialect(note)}, path_{path}, rendering_{rendering} {}

    std::string render() {
        [[maybe_unused]] static const bool registered = (cmark_gfm_core_extensions_ensure_registered(), true);
        const int options = CMARK_OPT_VALIDATE_UTF8 | CMARK_OPT_FOOTNOTES | CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE |
                            CMARK_OPT_UNSAFE | (rendering_.embedding.empty() ? CMARK_OPT_SOURCEPOS : 0);
        const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser{cmark_parser_new(options),
                                                                            cmark_parser_free};
        for (const char* name : {"table", "strikethrough", "autolink", "tasklist"})
            cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
        cmark_parser_feed(parser.get(), plain_.text.data(), plain_.text.size());
        const Tree root{cmark_parser_finish(parser.get()), cmark_node_free};
        for (cmark_node* node : nodes_of(root.get())) {
            const auto type = cmark_node_get_type(node);
            if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) take_link(node);
            if (type == CMARK_NODE_HTML_INLINE || type == CMARK_NODE_HTML_BLOCK) take_html(node);
            if (type == CMARK_NODE_BLOCK_QUOTE) take_callout(node);
        }
        const std::unique_ptr<char, void (*)(void*)> html{
            cmark_render_html(root.get(), options, cmark_parser_get_syntax_extensions(parser.get())), std::free};
        return html.get();
    }

private:
    // A node that is taken out is kept until the end, since the walk may still come to its children.
    void remove(cmark_node* node) {
        cmark_node_unlink(node);
        removed_.emplace_back(node, cmark_node_free);
    }

    std::string position_of(cmark_node* node) const {
        if (!rendering_.embedding.empty()) return {};
        return fmt::format(R"( data-sourcepos="{}:1-{}:1")", cmark_node_get_start_line(node),
                           cmark_node_get_end_line(node));
    }

    void take_html(cmark_node* node) const {
        static const Pattern comment{R"((?s)<!--.*?-->)"};
        static const Pattern bare{"(?i)</?(?:mark|sub|sup|kbd|u|b|i)>|<br ?/?>"};
        const auto text = comment.replace(cmark_node_get_literal(node), "");
        if (bare.matches(trim(cmark_node_get_literal(node)))) return;
        auto html = escaped(trim(text));
        if (cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK && !html.empty())
            html = fmt::format("<p{}>{}</p>", position_of(node), replace_all(html, "\n", "<br>"));
        cmark_node_set_literal(node, html.c_str());
    }

    void take_callout(cmark_node* quote) {
        static const Pattern marker{R"(^\[!([\w-]+)[^\]]*\]([-+]?) *)"};
        cmark_node* paragraph = cmark_node_first_child(quote);
        cmark_node* text = cmark_node_first_child(paragraph);
        if (cmark_node_get_type(text) != CMARK_NODE_TEXT) return;
        const std::string literal = cmark_node_get_literal(text);
        const auto found = marker.find(literal);
        if (found.empty()) return;
        const auto is_in_title = [](cmark_node* node) {
            return node != nullptr && cmark_node_get_type(node) != CMARK_NODE_SOFTBREAK &&
                   cmark_node_get_type(node) != CMARK_NODE_LINEBREAK;
        };
        const auto kind = ascii_lower(found[1]);
        auto words = literal.substr(found[0].size());
        if (words.empty() && !is_in_title(cmark_node_next(text)))
            words = static_cast<char>(std::toupper(kind[0])) + kind.substr(1);
        cmark_node_set_literal(text, words.c_str());

        const std::string outer = found[2].empty() ? "blockquote" : "details";
        const std::string inner = found[2].empty() ? "p" : "summary";
        cmark_node* callout = wrapper(fmt::format(R"(<{} class="callout" data-callout="{}"{}{}>)", outer, kind,
                                                  position_of(quote), found[2] == "+" ? " open" : ""),
                                      "</" + outer + ">");
        cmark_node* title = wrapper(fmt::format(R"(<{} class="callout-title">)", inner), "</" + inner + ">");
        cmark_node_append_child(callout, title);
        while (is_in_title(cmark_node_first_child(paragraph)))
            cmark_node_append_child(title, cmark_node_first_child(paragraph));
        remove(cmark_node_first_child(paragraph) != nullptr ? cmark_node_first_child(paragraph) : paragraph);
        while (cmark_node* child = cmark_node_first_child(quote)) cmark_node_append_child(callout, child);
        cmark_node_insert_before(quote, callout);
        remove(quote);
    }

    void take_link(cmark_node* node) {
        const auto [before, after] = tags_for(node);
        cmark_node_insert_before(node, node_of(CMARK_NODE_HTML_INLINE, before));
        if (!after.empty()) {
            cmark_node_insert_after(node, node_of(CMARK_NODE_HTML_INLINE, after));
            while (cmark_node* child = cmark_node_first_child(node))
                if (cmark_node_insert_before(node, child) == 0) remove(child);
        }
        remove(node);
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
        if (const auto number = number_in(url, "formula:", plain_.formulas.size())) {
            const auto& [tex, is_display] = plain_.formulas[*number];
            return {fmt::format(R"(<span class="math{}">{}</span>)", is_display ? " display" : "", escaped(tex)), ""};
        }
        const auto number = number_in(url, "wikilink:", plain_.links.size());
        if (!number && elsewhere.occurs_in(url)) return {"<span>", "</span>"};
        const auto hash = std::min(url.find('#'), url.size());
        const Link link = number ? plain_.links[*number]
                                 : Link{url_decoded(url.substr(0, hash)),
                                        url_decoded(url.substr(std::min(hash + 1, url.size()))), true};
        const auto path = link.target.empty() ? path_ : rendering_.targets.resolve(link, path_);
        const auto place = fmt::format(R"(data-path="{}" data-anchor="{}")", escaped(path.value_or(link.target)),
                                       escaped(link.anchor));
        if (cmark_node_get_type(node) == CMARK_NODE_IMAGE && path) {
            if (media_type_of(*path).starts_with("image/")) return {picture(*path, words_in(node)), ""};
            if (const auto html = embedded(*path, link.anchor); !html.empty())
                return {fmt::format(R"(<div class="embed" {0}><a class="wikilink embed-title" {0}>{1}</a>{2}</div>)",
                                    place, escaped(words_in(node)), html),
                        ""};
        }
        return {fmt::format(R"(<a class="wikilink{}" {}>)", path ? "" : " missing", place), "</a>"};
    }

    std::string embedded(const std::string& path, const std::string& anchor) const {
        constexpr std::size_t max_embedded_bytes = 200 << 10;
        const auto name = path + "#" + anchor;
        if (!is_markdown(path) || rendering_.embeds_left == 0 || has(rendering_.embedding, name) || name == path_ + "#")
            return {};
        --rendering_.embeds_left;
        const auto note = rendering_.targets.read(path);
        const auto part = part_of_note(note, anchor);
        if (part.size() > max_embedded_bytes) return {};
        rendering_.embedding.push_back(name);
        auto html = Renderer{part, path, rendering_}.render();
        rendering_.embedding.pop_back();
        return html;
    }

    PlainMarkdown plain_;
    const std::string& path_;
    Rendering& rendering_;
    std::vector<Tree> removed_;
};

}  // namespace

std::string render_markdown(std::string_view note, const std::string& path, const LinkTargets& targets) {
    Rendering rendering{targets};
    return is_too_dense(note) ? render_preformatted(note) : Renderer{note, path, rendering}.render();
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
