#include "notes/dialect.hpp"

#include <fmt/core.h>
#include <map>

#include "base/pattern.hpp"
#include "base/unicode.hpp"

namespace reme {
namespace {

// Replaces pieces of some lines of prose. What is replaced, and code, is masked, so that no later pattern sees into it.
class Rewriter {
public:
    Rewriter(std::string_view text, PlainMarkdown& plain) : text_{text}, masked_{text}, plain_{plain} {
        for (const auto& [piece, is_code] : code_spans_of(text))
            if (is_code) mask(begin_in(text, piece), piece.size());
    }

    void run() {
        static const Pattern comment{"(?s)%%.*?%%"};
        static const Pattern display{R"((?s)\$\$(.+?)\$\$)"};
        static const Pattern in_line{R"((?:^|[^\\$])(\$([^\s$](?:[^$\n]*[^\s$\\])?)\$)(\d?))"};
        static const Pattern to_heading{R"(\[\[#([^\[\]|\n]+?)(?:\\?\|([^\[\]\n]+))?\]\])"};
        static const Pattern highlight{R"((==)[^\s=](?:.*?[^\s=])??(==))"};
        static const Pattern block_id{R"((?m)(?:^| )\^[A-Za-z0-9-]+$)"};
        for (const auto& found : comment.find_all(masked_)) replace(found[0], "");
        for (const auto& found : display.find_all(masked_)) replace(found[0], formula(found[1], true));
        for (const auto& link : find_wikilinks(masked_))
            replace(link.whole, link_to(original(link.target), original(link.anchor), original(link.shown())));
        for (const auto& found : to_heading.find_all(masked_))
            replace(found[0], link_to({}, original(found[1]), original(found[found[2].empty() ? 1 : 2])));
        // A digit after the second sign makes it a price.
        for (const auto& found : in_line.find_all(masked_))
            if (found[3].empty()) replace(found[1], formula(found[2], false));
        for (const auto& found : highlight.find_all(masked_)) {
            replace(found[1], "<mark>");
            replace(found[2], "</mark>");
        }
        for (const auto& found : block_id.find_all(masked_)) replace(found[0], "");

        std::size_t done = 0;
        for (const auto& [begin, edit] : edits_) {
            if (begin < done) continue;
            plain_.text.append(text_.substr(done, begin - done)).append(edit.text);
            done = begin + edit.bytes;
        }
        plain_.text += text_.substr(done);
    }

private:
    struct Edit {
        std::size_t bytes = 0;
        std::string text;
    };

    static const Pattern& line_start() {
        static const Pattern pattern{R"(\n[ \t>]*)"};
        return pattern;
    }

    std::string_view original(std::string_view masked) const {
        return masked.empty() ? masked : text_.substr(begin_in(masked_, masked), masked.size());
    }

    void mask(std::size_t begin, std::size_t bytes) { std::fill_n(&masked_[begin], bytes, '\1'); }

    void replace(std::string_view masked, std::string text) {
        for (const auto& start : line_start().find_all(original(masked))) text += start[0];
        edits_[begin_in(masked_, masked)] = {masked.size(), std::move(text)};
        mask(begin_in(masked_, masked), masked.size());
    }

    std::string formula(std::string_view tex, bool is_display) {
        plain_.formulas.push_back({std::string{trim(line_start().replace(original(tex), "\n"))}, is_display});
        return fmt::format("[](formula:{})", plain_.formulas.size() - 1);
    }

    std::string link_to(std::string_view target, std::string_view anchor, std::string_view shown) {
        static const Pattern punctuation{"[[:punct:]]"};
        plain_.links.push_back({std::string{target}, std::string{anchor}});
        return fmt::format("[{}](wikilink:{})", replace_all(punctuation.replace(shown, "\\\\\\0"), "\\|", "&#124;"),
                           plain_.links.size() - 1);
    }

    std::string_view text_;
    std::string masked_;
    PlainMarkdown& plain_;
    std::map<std::size_t, Edit> edits_;
};

// Whether a formula or a comment begins or ends in it, but not both.
bool has_lone(std::string_view mark, std::string_view text) {
    bool is_lone = false;
    for (const auto& [piece, is_code] : code_spans_of(text))
        for (auto at = piece.find(mark); !is_code && at != std::string_view::npos; at = piece.find(mark, at + 2))
            is_lone = !is_lone;
    return is_lone;
}

bool is_prose(const Block& block) { return block.kind == Block::Kind::paragraph || block.kind == Block::Kind::heading; }

}  // namespace

PlainMarkdown without_dialect(std::string_view note) {
    constexpr std::ptrdiff_t longest_span = 20;  // in blocks
    const Document document = parse_document(note, {});
    const auto& blocks = document.blocks;
    PlainMarkdown plain{std::string(document.frontmatter.lines, '\n')};
    std::size_t done = document.frontmatter.bytes;
    for (auto block = blocks.begin(); block != blocks.end(); ++block) {
        if (!is_prose(*block)) continue;
        const std::size_t begin = begin_in(note, block->text);
        for (const auto* mark : {"$$", "%%"}) {
            if (!has_lone(mark, block->text)) continue;
            const auto limit = block + std::min(longest_span, blocks.end() - block);
            const auto closing = std::find_if(block + 1, limit, [&](auto& next) { return has_lone(mark, next.text); });
            if (closing == limit || !is_prose(*closing)) continue;
            block = closing;
            break;
        }
        plain.text += note.substr(done, begin - done);
        done = end_in(note, block->text);
        Rewriter{note.substr(begin, done - begin), plain}.run();
    }
    plain.text += note.substr(done);
    return plain;
}

std::string_view part_of_note(std::string_view note, std::string_view anchor) {
    static const Pattern marks{R"([^\pL\pN]+)"};
    if (anchor.empty()) return note;
    const auto blocks = parse_document(note, {}).blocks;
    const auto title = marks.replace(fold(split(anchor, '#').back()), "");
    for (auto block = blocks.begin(); block != blocks.end(); ++block) {
        if (anchor.starts_with('^') && block->text.ends_with(anchor))
            return trim(block->text) == anchor && block != blocks.begin() ? block[-1].text : trim(block->text);
        if (block->kind != Block::Kind::heading || marks.replace(fold(block->title()), "") != title) continue;
        const auto next = std::find_if(block + 1, blocks.end(), [&](const Block& other) {
            return other.kind == Block::Kind::heading && other.level <= block->level;
        });
        return {block->text.data(), next[-1].text.data() + next[-1].text.size()};
    }
    return {};
}

}  // namespace reme
