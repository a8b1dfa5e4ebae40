#include "search/presentation.hpp"

#include <set>

namespace reme {
namespace {

std::string format_links(std::string_view title, std::string_view arrow, const std::vector<Neighbour>& links) {
    if (links.empty()) return {};
    auto text = fmt::format("  {}:\n", title);
    for (const auto& link : links) text += fmt::format("    {} {} name=\"{}\"\n", arrow, link.path, link.name);
    return text;
}

Value link_record(const Neighbour& link) { return Value::map({{"path", link.path}, {"name", link.name}}); }

}  // namespace

std::string format_hits(const std::vector<Hit>& hits) {
    Strings blocks;
    std::set<std::string_view> shown;
    for (const auto& hit : hits) {
        blocks.push_back(fmt::format("========== {}:{}-{} [score={:.4f} keyword={:.4f}] ==========\n{}\n", hit.path,
                                     hit.lines.first, hit.lines.last, hit.score, hit.keyword, hit.text));
        auto links = format_links("outlinks", "->", hit.outlinks) + format_links("inlinks", "<-", hit.inlinks);
        if (shown.insert(hit.path).second && !links.empty()) blocks.push_back(std::move(links));
    }
    return join(blocks, "\n");
}

Value hit_record(const Hit& hit) {
    return Value::map({{"path", hit.path},
                       {"start_line", hit.lines.first},
                       {"end_line", hit.lines.last},
                       {"text", hit.text},
                       {"name", hit.name},
                       {"date", hit.date ? Value{hit.date->text()} : Value{}},
                       {"score", hit.score},
                       {"keyword", hit.keyword},
                       {"outlinks", Value::list_of(hit.outlinks, link_record)},
                       {"inlinks", Value::list_of(hit.inlinks, link_record)}});
}

}  // namespace reme
