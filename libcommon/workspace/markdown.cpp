#include "workspace/markdown.hpp"

#include <cmark-gfm.h>
#include <fmt/core.h>

#include <memory>

#include "base/limits.hpp"
#include "base/path.hpp"
#include "workspace/wikilink.hpp"

namespace reme {
namespace {

// Walks the tree without recursion, as quotes and lists may nest without limit. Only start lines are sure.
std::vector<Block> leaves_of(cmark_node* root) {
    std::vector<Block> leaves;
    int open_lists = 0;
    for (cmark_node* node = root; node != nullptr;) {
        const auto type = cmark_node_get_type(node);
        const bool container = type == CMARK_NODE_DOCUMENT || type == CMARK_NODE_BLOCK_QUOTE ||
                               type == CMARK_NODE_LIST || type == CMARK_NODE_ITEM;
        if (container && cmark_node_first_child(node) != nullptr) {
            open_lists += type == CMARK_NODE_LIST;
            node = cmark_node_first_child(node);
            continue;
        }
        if (!container) {
            Block& leaf = leaves.emplace_back();
            if (type == CMARK_NODE_HEADING) leaf.kind = Block::Kind::heading;
            if (type == CMARK_NODE_CODE_BLOCK) leaf.kind = Block::Kind::code;
            if (type == CMARK_NODE_HTML_BLOCK) leaf.kind = Block::Kind::html;
            if (type == CMARK_NODE_THEMATIC_BREAK) leaf.kind = Block::Kind::rule;
            leaf.level = cmark_node_get_heading_level(node);
            leaf.in_list = open_lists > 0;
            leaf.first_line = static_cast<std::uint32_t>(cmark_node_get_start_line(node));
            leaf.last_line = std::max(leaf.first_line, static_cast<std::uint32_t>(cmark_node_get_end_line(node)));
        }
        while (node != nullptr && cmark_node_next(node) == nullptr) {
            node = cmark_node_parent(node);
            open_lists -= cmark_node_get_type(node) == CMARK_NODE_LIST;
        }
        node = cmark_node_next(node);
    }
    return leaves;
}

}  // namespace

std::string_view Block::title() const {
    auto line = trim(without_marker(text.substr(0, text.find('\n'))));
    if (!line.starts_with('#')) return line;
    line.remove_prefix(std::min(line.find_first_not_of('#'), line.size()));
    const auto open = line.substr(0, line.find_last_not_of('#') + 1);
    return trim(open.ends_with(' ') ? open : line);
}

bool is_too_dense(std::string_view markdown) {
    if (2 * markdown.size() <= max_marks) return false;
    std::size_t marks = 0;
    for (const char c : markdown) marks += c == '\n' ? 2 : contains("*_`[]<>&\\", {&c, 1}) ? 1 : 0;
    return marks > max_marks;
}

Block as_one_block(std::string_view text, std::uint32_t first_line) {
    text = text.substr(0, text.find_last_not_of('\n') + 1);
    const auto last_line = first_line + static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
    return {.kind = Block::Kind::code, .first_line = first_line, .last_line = last_line, .text = text};
}

Document parse_document(std::string_view note, std::string_view path) {
    Document document{parse_frontmatter(note, path), {}};
    const auto body = note.substr(document.frontmatter.bytes);
    if (is_too_dense(body)) {
        const Block block = as_one_block(body, static_cast<std::uint32_t>(document.frontmatter.lines) + 1);
        document.frontmatter.problem =
            fmt::format("{}: it has more than {} lines and marks, so it is read as plain text", path, max_marks);
        if (!block.text.empty()) document.blocks.push_back(block);
        return document;
    }
    const std::unique_ptr<cmark_node, void (*)(cmark_node*)> root{
        cmark_parse_document(body.data(), body.size(), CMARK_OPT_DEFAULT), cmark_node_free};
    const auto lines = split_lines(body);
    const auto line_count = static_cast<std::uint32_t>(lines.size());

    const auto add = [&](Block block, std::uint32_t first, std::uint32_t last) {
        while (first <= last && trim(lines[first - 1]).empty()) ++first;
        while (first <= last && trim(lines[last - 1]).empty()) --last;
        if (first > last) return;
        block.text = {lines[first - 1].data(), lines[last - 1].data() + lines[last - 1].size()};
        block.first_line = first + static_cast<std::uint32_t>(document.frontmatter.lines);
        block.last_line = last + static_cast<std::uint32_t>(document.frontmatter.lines);
        document.blocks.push_back(block);
    };

    // Lines that cmark gives to no block, such as link definitions, become paragraphs.
    const auto leaves = leaves_of(root.get());
    std::uint32_t covered = 0;
    for (std::size_t i = 0; i < leaves.size(); ++i) {
        const std::uint32_t limit = i + 1 < leaves.size() ? leaves[i + 1].first_line - 1 : line_count;
        const std::uint32_t last = std::min({leaves[i].last_line, limit, line_count});
        if (leaves[i].first_line <= covered || leaves[i].first_line > last) continue;
        add({}, covered + 1, leaves[i].first_line - 1);
        add(leaves[i], leaves[i].first_line, last);
        covered = last;
    }
    add({}, covered + 1, line_count);
    return document;
}

std::string name_of(const Document& document, std::string_view path) {
    for (const char* key : {"name", "title"})
        if (auto name = one_line(document.frontmatter.text(key)); !name.empty()) return name;
    if (!document.blocks.empty() && document.blocks.front().level == 1 && !document.blocks.front().title().empty())
        return shorten(without_links(document.blocks.front().title()), 200);
    return std::string{file_stem(path)};
}

std::string_view without_marker(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t>"), line.size()));
    const auto digits = std::min(line.find_first_not_of("0123456789"), line.size());
    const std::string_view markers = digits == 0 ? "-*+" : ".)";
    if (digits < 4 && digits + 1 < line.size() && markers.find(line[digits]) != std::string_view::npos &&
        is_space(line[digits + 1]))
        line.remove_prefix(std::min(line.find_first_not_of(" \t", digits + 1), line.size()));
    if (line.starts_with("[ ] ") || line.starts_with("[x] ")) line.remove_prefix(4);
    return line;
}

std::string as_plain_line(std::string_view text, Wikilinks wikilinks) {
    auto line = one_line(text);
    const bool heading = line.starts_with('#') && !is_alnum(line[std::min(line.find_first_not_of('#'), line.size())]);
    if (heading || line.starts_with('>') || line.starts_with("```") || line.starts_with("~~~") ||
        (!line.empty() && trim(line, "-= ").empty()))
        line.insert(0, "\\");  // first, since an escaped backtick moves the code spans
    std::string plain;
    for (const auto& [piece, is_code] : code_spans_of(line)) {
        for (std::size_t i = 0; i < piece.size(); ++i) {
            const char next = i + 1 < piece.size() ? piece[i + 1] : ' ';
            const bool escaped = i > 0 && piece[i - 1] == '\\';
            const bool opens =
                (piece[i] == '<' && (is_alpha(next) || next == '!' || next == '/' || next == '?')) ||
                (piece[i] == '[' && i > 0 &&
                 ((piece[i - 1] == '[' && wikilinks == Wikilinks::escape) || (piece[i - 1] == '!' && next != '[')));
            if (opens && !escaped && !is_code) plain += '\\';
            plain += piece[i];
        }
    }
    return plain;
}

}  // namespace reme
