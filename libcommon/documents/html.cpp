#include "documents/html.hpp"

#include <gumbo.h>
#include <map>
#include <memory>
#include <span>
#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "documents/layout.hpp"
#include "text/word_set.hpp"
#include "workspace/markdown.hpp"

namespace reme {
namespace {

using Node = const GumboNode*;

// Gumbo takes quadratic time in the depth, and frees its tree by recursion.
constexpr std::ptrdiff_t max_depth = 2000;

bool is_element(Node node) { return node->type == GUMBO_NODE_ELEMENT; }

std::span<const Node> children_of(Node node) {
    if (!is_element(node)) return {};
    return {reinterpret_cast<const Node*>(node->v.element.children.data), node->v.element.children.length};
}

std::string_view tag_of(Node node) { return is_element(node) ? gumbo_normalized_tagname(node->v.element.tag) : ""; }

const GumboAttribute* find_attribute(Node node, const char* name) {
    return gumbo_get_attribute(&node->v.element.attributes, name);
}

std::string attribute(Node node, const char* name) {
    const auto* found = find_attribute(node, name);
    return found != nullptr ? found->value : "";
}

std::string_view own_text(Node node) {
    return node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE ? node->v.text.text : "";
}

bool is_unseen(Node node) {
    static const WordSet tags{
        "head script style noscript svg iframe button select textarea object canvas nav aside footer"};
    static const WordSet roles{"navigation banner contentinfo complementary search dialog alertdialog menu"};
    static const Pattern hidden{R"((?i)display: *none|visibility: *hidden)"};
    return tags.contains(tag_of(node)) || roles.contains(attribute(node, "role")) ||
           find_attribute(node, "hidden") != nullptr || attribute(node, "aria-hidden") == "true" ||
           hidden.occurs_in(attribute(node, "style"));
}

bool is_named_as_furniture(Node node) {
    static const Pattern names{
        R"((?i)(?:^|[ _-])(?:nav\w*|menu|sidebar|footer|masthead|breadcrumbs?|cookies?|consent|banner|ads?|advert\w*|promo|)"
        R"(sponsor\w*|share|sharing|social|related|recommended|comments?|newsletter|subscribe|paywall|popup|modal|toc|skip)(?:$|[ _-]))"};
    // The id of a section or a heading is made of its title, such as "market-share".
    const auto tag = tag_of(node);
    const auto classes = attribute(node, "class");
    if (tag.size() == 2 && tag[0] == 'h') return false;
    const bool is_section = (tag == "section" || classes.starts_with("section")) && attribute(node, "id") != "comments";
    return names.occurs_in(classes + " " + (is_section ? "" : attribute(node, "id")));
}

void require_sane_depth(std::string_view html) {
    static const Pattern nesting{R"((?i)<(/?)(?:div|span|table|ul|ol|section|blockquote|font|b|i|em|strong)[\s>])"};
    std::ptrdiff_t depth = 0;
    for (const auto& found : nesting.find_all(html))
        if ((depth = std::max<std::ptrdiff_t>(0, depth + (found[1].empty() ? 1 : -1))) > max_depth)
            throw Error{"its elements nest deeper than {}", max_depth};
}

enum class Extent : bool { article, all };

class Page {
public:
    Page(Node root, Extent extent) : extent_{extent} {
        measure(root, 0, false);
        all_ = sizes_[root].prose();
        article_ = root;
        if (extent == Extent::article) find_article(root);
    }

    std::string markdown() {
        write(article_);
        end_block();
        if (markdown_.starts_with("# ") || contains(markdown_, "\n# ") || markdown_.empty()) return markdown_;
        static const Pattern site{R"( [|–—·-] [^|–—·]{1,40}$|[_|][^_|]{1,30}$)"};
        const auto title = headline_.empty() ? site.replace(title_, "") : headline_;
        return title.empty() ? markdown_ : fmt::format("# {}\n\n{}", as_plain_line(title), markdown_);
    }

private:
    struct Size {
        std::size_t text = 0;
        std::size_t linked = 0;

        std::size_t prose() const { return text - linked; }
    };

    static std::string text_in(Node node) {
        static const WordSet breaks{"br p div li"};
        std::string text{breaks.contains(tag_of(node)) ? "\n" : own_text(node)};
        for (const Node child : children_of(node))
            if (!is_element(child) || !is_unseen(child)) text += text_in(child);
        return text;
    }

    Size measure(Node node, std::ptrdiff_t depth, bool in_link) {
        if (depth > max_depth) throw Error{"its elements nest deeper than {}", max_depth};
        Size size{trim(own_text(node)).size()};
        if (!is_element(node)) return {size.text, in_link ? size.text : 0};
        for (const Node child : children_of(node))
            if (tag_of(node) == "head" && tag_of(child) == "title") title_ = one_line(text_in(child));
        if (is_unseen(node)) return {};
        for (const Node child : children_of(node)) {
            const Size inner = measure(child, depth + 1, in_link || tag_of(node) == "a");
            size = {size.text + inner.text, size.linked + inner.linked};
        }
        if (tag_of(node) == "h1" && size.prose() > 0) headline_ = one_line(text_in(node));
        return sizes_[node] = size;
    }

    // The innermost element that is marked as the content, and holds a good part of what the one around it does.
    void find_article(Node node) {
        static const Pattern content{
            R"((?i)(?:^| )(?:(?:article|post|entry|story|main)[_-]?(?:body|content|text)?|content)(?:$| ))"};
        Node largest = nullptr;
        for (const Node child : children_of(node))
            if (sizes_.contains(child) && (largest == nullptr || sizes_[child].prose() > sizes_[largest].prose()) &&
                !is_furniture(child))
                largest = child;
        if (largest == nullptr) return;
        const std::size_t share = 100 * sizes_[largest].prose() / std::max<std::size_t>(sizes_[article_].prose(), 1);
        const auto alike = std::count_if(children_of(node).begin(), children_of(node).end(), [&](Node other) {
            return tag_of(other) == tag_of(largest) && sizes_.contains(other) && sizes_[other].prose() > 0;
        });
        const bool by_tag =
            tag_of(largest) == "article" || tag_of(largest) == "main" || attribute(largest, "role") == "main";
        if ((by_tag && alike == 1 && share >= 25) ||
            (share >= 60 && content.occurs_in(attribute(largest, "class") + " " + attribute(largest, "id"))))
            article_ = largest;
        find_article(largest);
    }

    // A wrapper of most of the page may have a class such as "has-sidebar".
    bool is_furniture(Node node) {
        static const WordSet boxes{"div ul ol section table p header form"};
        const Size size = sizes_[node];
        if (is_unseen(node) || extent_ == Extent::all) return is_unseen(node);
        const bool wraps = 2 * size.prose() > all_ && holds(node, {"h1", "article", "main"});
        if (!wraps && boxes.contains(tag_of(node)) && 3 * size.linked > 2 * size.text) return true;
        if (tag_of(node) == "header" && tag_of(node->parent) == "body") return true;
        return !wraps && 10 * size.prose() < 9 * all_ && (is_named_as_furniture(node) || tag_of(node) == "form");
    }

    static bool holds(Node node, std::initializer_list<std::string_view> tags) {
        const auto children = children_of(node);
        return has(tags, tag_of(node)) ||
               std::any_of(children.begin(), children.end(), [&](Node child) { return holds(child, tags); });
    }

    void end_block() {
        const auto line = as_plain_line(replace_all(std::exchange(line_, {}), "\u00a0", " "));
        if (!line.empty()) markdown_ += std::exchange(marker_, {}) + line + "\n\n";
    }

    static bool goes_before(std::string_view cell) { return cell == "$" || cell == "€" || cell == "£" || cell == "("; }
    static bool goes_after(std::string_view cell) { return cell == "%" || cell == ")" || cell == ")%" || cell == "%)"; }

    // Reports put a figure's signs in cells of their own, and pad with empty cells that span columns.
    static Strings cells_of(Node row, bool is_padded) {
        constexpr std::int64_t widest_span = 30;
        Strings cells;
        for (const Node child : children_of(row)) {
            if ((tag_of(child) != "td" && tag_of(child) != "th") || is_unseen(child)) continue;
            const auto text = one_line(replace_all(text_in(child), "\u00a0", " "));
            if (is_padded && !cells.empty() && (goes_before(cells.back()) || goes_after(text)))
                cells.back() += text;
            else if (!is_padded || !text.empty())
                cells.push_back(text);
            const auto span = is_padded ? 1 : parse_integer(attribute(child, "colspan")).value_or(1);
            cells.resize(cells.size() + static_cast<std::size_t>(std::clamp<std::int64_t>(span, 1, widest_span) - 1));
        }
        return cells;
    }

    // False for a table that only lays out the page.
    bool write_table(Node table) {
        constexpr std::size_t longest_row = 2000;
        std::vector<Node> rows;
        for (const Node part : children_of(table))
            for (const Node row : children_of(part))
                if (tag_of(row) == "tr" && !is_unseen(row)) rows.push_back(row);
        const auto lays_out = [&](Node row) {
            return sizes_[row].text > longest_row || holds(row, {"table", "h1", "h2", "h3", "pre", "article"});
        };
        if (std::ranges::any_of(rows, lays_out)) return false;
        std::size_t count = 0;
        std::size_t empty = 0;
        bool has_signs = false;
        for (const Node row : rows)
            for (const auto& cell : cells_of(row, false)) {
                ++count;
                empty += cell.empty() ? 1 : 0;
                has_signs = has_signs || goes_before(cell) || goes_after(cell);
            }
        std::vector<Strings> cells;
        for (const Node row : rows)
            if (sizes_[row].text > 0) cells.push_back(cells_of(row, has_signs && 3 * empty > count));
        std::erase(cells, Strings{});
        if (cells.size() < 2 || std::ranges::none_of(cells, [](const Strings& row) {
                return std::ssize(row) - std::ranges::count(row, "") > 1;
            }))
            return false;
        for (const Node part : children_of(table))
            if (tag_of(part) == "caption") write(part);
        markdown_ += markdown_table(cells);
        return true;
    }

    void write(Node node) {
        static const WordSet blocks{
            "p div section article main header h1 h2 h3 h4 h5 h6 li dt dd tr blockquote figcaption caption table ul ol hr br pre"};
        line_ += own_text(node);
        if (!is_element(node) || (node != article_ && is_furniture(node))) return;
        const auto tag = tag_of(node);
        if (blocks.contains(tag)) end_block();
        if (tag == "table" && write_table(node)) return;
        if (tag == "pre") {
            markdown_ += "~~~\n" + replace_all(trim(text_in(node), "\n"), "~~~", "~ ~ ~") + "\n~~~\n\n";
            return;
        }
        if (tag.size() == 2 && tag[0] == 'h' && is_digit(tag[1])) marker_ = std::string(tag[1] - '0', '#') + " ";
        if (tag == "li") marker_ = "- ";
        if (tag == "td" || tag == "th") line_ += " ";
        for (const Node child : children_of(node)) write(child);
        if (!blocks.contains(tag)) return;
        end_block();
        marker_.clear();
    }

    Extent extent_;
    std::map<Node, Size> sizes_;
    std::size_t all_ = 0;
    Node article_ = nullptr;
    std::string title_;
    std::string headline_;
    std::string markdown_;
    std::string marker_;  // of the block that is being written
    std::string line_;
};

std::string markdown_of(std::string_view html, Extent extent) {
    require_sane_depth(html);
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    const auto destroy = [&](GumboOutput* output) { gumbo_destroy_output(&options, output); };
    const std::unique_ptr<GumboOutput, decltype(destroy)> parsed{
        gumbo_parse_with_options(&options, html.data(), html.size()), destroy};
    return Page{parsed->root, extent}.markdown();
}

}  // namespace

std::string article_in(std::string_view html) { return markdown_of(html, Extent::article); }

std::string markdown_of_html(std::string_view html) { return markdown_of(html, Extent::all); }

std::string charset_named_in(std::string_view text) {
    static const Pattern named{R"((?i)charset *= *["']?([\w.:-]+))"};
    const auto found = named.find(text);
    const auto name = found.empty() ? "" : ascii_lower(found[1]);
    // Browsers read these as the larger charsets that took their place.
    return name == "iso-8859-1" ? "windows-1252" : name == "gb2312" ? "gb18030" : name;
}

}  // namespace reme
