#include "search/presentation.hpp"

#include <cmath>
#include <set>

#include "base/json.hpp"
#include "base/pattern.hpp"
#include "base/unicode.hpp"
#include "text/tokens.hpp"

namespace reme {
namespace {

constexpr std::string_view heading_colour = "\033[35m";
constexpr std::string_view match_colour = "\033[1;31m";
constexpr std::string_view no_colour = "\033[0m";

std::string format_links(std::string_view title, std::string_view arrow, const std::vector<Neighbour>& links) {
    if (links.empty()) return {};
    auto text = fmt::format("  {}:\n", title);
    for (const auto& link : links) text += fmt::format("    {} {} name=\"{}\"\n", arrow, link.path, link.name);
    return text;
}

std::string with_matches_coloured(std::string_view text, const std::vector<WordForms>& wanted) {
    std::string coloured;
    for (const auto& [piece, matches] : mark_matches(text, wanted))
        coloured += matches ? fmt::format("{}{}{}", match_colour, piece, no_colour) : std::string{piece};
    return coloured;
}

Value signal_record(const Signals& signals) {
    Value record = Value::map();
    for (const auto& [name, value] : {std::pair{"passage", signals.passage},
                                      {"meaning", signals.meaning},
                                      {"neighbours", signals.neighbours},
                                      {"note", signals.note},
                                      {"title", signals.title},
                                      {"speaker", signals.speaker},
                                      {"date", signals.date},
                                      {"links", signals.links},
                                      {"voice", signals.voice},
                                      {"total", signals.total()}})
        record.append(name, std::round(double{value} * 1e3) / 1e3);
    return record;
}

std::string format_signals(const Signals& signals) {
    const Value record = signal_record(signals);
    std::string text = "  signals:";
    for (const auto& name : record.keys())
        if (record[name].number() != (name == "voice" ? 1 : 0))
            text += fmt::format(" {}={:.3f}", name, *record[name].number());
    return text + "\n";
}

Value link_record(const Neighbour& link) { return Value::map({{"path", link.path}, {"name", link.name}}); }

}  // namespace

std::string marked_text(const Hit& hit) {
    if (hit.outdated.empty()) return hit.text;
    const auto lines = split_lines(hit.text);
    Strings rows(lines.begin(), lines.end());
    for (const auto& [row, words, standing] : hit.outdated) {
        const auto at = rows[row].find(words);  // a hit that was cut to fit may have only a part of them
        rows[row].insert(at == std::string::npos ? rows[row].size() : at + words.size(),
                         " [" + describe(standing) + "]");
    }
    return join(rows, "\n");
}

Value outdated_records(const Hit& hit) {
    return Value::list_of(hit.outdated, [&](const Outdated& outdated) {
        Value record = Value::map({{"line", hit.line_of(outdated.row)}, {"text", outdated.words}});
        record.merge(standing_record(outdated.standing));
        return record;
    });
}

std::string format_links(const Hit& hit) {
    return format_links("outlinks", "->", hit.outlinks) + format_links("inlinks", "<-", hit.inlinks);
}

std::string format_hits(const SearchResult& result, const HitStyle& style) {
    Strings blocks;
    std::set<std::string_view> shown;
    for (const auto& hit : result.hits) {
        const auto heading = fmt::format(
            "========== {}:{}-{} [score={:.4f}{} keyword={:.4f}{}{}{}] ==========", hit.path, hit.lines.first,
            hit.lines.last, hit.score, hit.vector ? fmt::format(" vector={:.4f}", *hit.vector) : "", hit.keyword,
            hit.date ? " date=" + hit.date->text() : "", hit.place.empty() ? "" : " at=" + to_json(hit.place),
            style.own_project && !hit.project.empty() && hit.project != style.own_project
                ? " other_project=" + hit.project
                : "");
        blocks.push_back(style.colour ? fmt::format("{}{}{}\n{}\n", heading_colour, printable(heading), no_colour,
                                                    with_matches_coloured(printable(marked_text(hit)), result.words))
                                      : fmt::format("{}\n{}\n", heading, marked_text(hit)));
        auto footer = style.explain ? format_signals(hit.signals) : "";
        if (shown.insert(hit.path).second) footer += format_links(hit);
        if (!footer.empty()) blocks.push_back(style.colour ? printable(footer) : footer);
    }
    return join(blocks, "\n");
}

std::string format_nodes(const SearchResult& result) {
    std::string text;
    for (const auto& hit : result.hits)
        text +=
            fmt::format("[{:.4f}] {}\n  name: {}\n  description: {}\n", hit.score, hit.path, hit.name, hit.description);
    return text;
}

Value hit_record(const Hit& hit, const HitStyle& style) {
    Value record = Value::map({{"path", hit.path},
                               {"start_line", hit.lines.first},
                               {"end_line", hit.lines.last},
                               {"text", hit.text},
                               {"name", hit.name},
                               {"date", hit.date ? Value{hit.date->text()} : Value{}},
                               {"score", hit.score},
                               {"keyword", hit.keyword}});
    record.append("outdated", outdated_records(hit));
    if (!hit.place.empty()) record.append("place", hit.place);
    if (hit.vector) record.append("vector", *hit.vector);
    record.append("outlinks", Value::list_of(hit.outlinks, link_record));
    record.append("inlinks", Value::list_of(hit.inlinks, link_record));
    if (style.explain) record.append("signals", signal_record(hit.signals));
    return record;
}

std::vector<MarkedPiece> mark_matches(std::string_view text, const std::vector<WordForms>& wanted) {
    std::vector<std::string_view> tokens;
    split_tokens(text, tokens);
    const Languages languages = languages_of(wanted);
    std::vector<MarkedPiece> pieces;
    std::size_t done = 0;
    for (const auto token : tokens) {
        const auto terms = terms_of(token, languages);
        if (end_in(text, token) <= done ||
            std::ranges::none_of(wanted, [&](const WordForms& word) { return word.is_among(terms); }))
            continue;
        const std::size_t begin = std::max(begin_in(text, token), done);
        if (begin > done) pieces.push_back({text.substr(done, begin - done), false});
        done = end_in(text, token);
        pieces.push_back({text.substr(begin, done - begin), true});
    }
    if (done < text.size()) pieces.push_back({text.substr(done), false});
    return pieces;
}

}  // namespace reme
