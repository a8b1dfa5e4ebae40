#include "base/encoding.hpp"
#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "documents/html.hpp"
#include "documents/plain_text.hpp"
#include "index/passages.hpp"
#include "notes/html.hpp"
#include "remarks/loose_ends.hpp"
#include "remarks/remarks.hpp"
#include "resource/summary.hpp"
#include "secrets/redaction.hpp"
#include "statements/digest_note.hpp"
#include "targets.hpp"
#include "text/tokens.hpp"
#include "workspace/wikilink.hpp"

using namespace reme;

namespace {

std::string decoded(std::string_view input) { return decode_text(std::string{input}); }

// The first line is a value, which is set in the note that follows.
void frontmatter(std::string_view input) {
    const auto text = decoded(input);
    const auto value = text.substr(0, text.find('\n'));
    const auto note = text.substr(std::min(value.size() + 1, text.size()));
    const Frontmatter before = parse_frontmatter(note, "note.md");
    const auto edited = with_field(note, "name", value);
    const Frontmatter after = parse_frontmatter(edited, "note.md");
    without_field(edited, "name");
    if (!before.problem.empty()) return;
    require(after.text("name") == value, "a field reads as it was set");
    require(edited.ends_with(note.substr(before.bytes)), "the body is untouched");
}

void wikilinks(std::string_view input) {
    const auto text = decoded(input);
    for (const auto& link : find_wikilinks(text))
        require(end_in(text, link.whole) <= text.size(), "a link lies in its text");
    without_links(text);
    require(find_wikilinks(as_plain_line(text)).empty(), "a plain line has no link");
    const Document document = parse_document(text, "note.md");
    links_of(document);
    for (const auto& passage : split_passages(document))
        require(line_range(text, passage.lines.first, passage.lines.last) == passage.text, "a passage is whole lines");
    DigestNote note{text};
    for (const auto& statement : note.statements()) note.back(statement.id, "daily/a.md");
    if (!note.recorded().empty()) note.remove_line(note.recorded().front().line);
}

void rendering(std::string_view input) {
    static const Pattern tag{"<(/?[^ >]*)([^>]*)>"};
    static const Pattern known{
        "(?i)/?(?:p|h[1-6]|[uo]l|li|blockquote|pre|code|em|strong|a|span|img|br|hr|table|t[rhd]|thead|"
        "tbody|del|mark|sub|sup|kbd|[ubi]|input|section|div|details|summary)"};
    static const Pattern harmless{
        R"~((?: (?:class|alt|start|rel|target|id|align|type|width|height|aria-label|checked|disabled|data-[\w-]+))~"
        R"~((?:="[^"]*")?| open| href="(?i:https?://|mailto:|#fn)[^"]*")*(?: ?/)?)~"};
    const auto html =
        render_markdown(decoded(input), "note.md",
                        {[](const Link& link, auto&) { return link.target; }, [&](auto&) { return decoded(input); }});
    for (const auto& found : tag.find_all(html))
        require(known.matches(found[1]) && harmless.matches(found[2]), "a note stays text");
}

void tokenizer(std::string_view input) {
    for (const auto& term : terms_of(decoded(input))) require(!term.empty() && is_valid_utf8(term), "a term is text");
    require(is_valid_utf8(decoded(input)), "decoded text is UTF-8");
    encode_like(decoded(input), input);
}

void sentences(std::string_view input) {
    const auto text = decoded(input);
    require(is_valid_utf8(redact(text)), "redacted text is UTF-8");
    read_turns({{text}, {text, Setting::reply}, {text, Setting::work}});
    for (const auto line : split_lines(text)) loose_end_in(line, *Date::of(2026, 3, 2), Occasion::own_note);
}

void documents(std::string_view input) {
    const auto text = decoded(input);
    summarise_extractively({Format::html, article_in(text)}, "a.txt");
    markdown_of_plain(text);
}

}  // namespace

std::vector<FuzzTarget> text_targets() {
    return {{"frontmatter", frontmatter}, {"wikilinks", wikilinks}, {"rendering", rendering},
            {"tokenizer", tokenizer},     {"sentences", sentences}, {"documents", documents}};
}
