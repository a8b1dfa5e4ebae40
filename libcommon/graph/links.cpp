#include "graph/links.hpp"

#include <map>
#include <tuple>

#include "base/path.hpp"

namespace reme {

std::optional<NoteId> Links::resolve(std::string_view target, std::string_view source) const {
    if (const auto id = snapshot_.find(target); id || resolution_ != LinkResolution::name) return id;
    const auto ending = "/" + link_key(target);
    const auto beside = link_key(normal_path(fmt::format("{}/{}", parent_of(source), target)));
    std::optional<NoteId> best;
    std::tuple<bool, std::size_t, std::string_view> best_rank;
    for (const NoteId id : snapshot_.notes_with(name_term(target))) {
        const auto path = snapshot_.path(id);
        const auto key = link_key(path);
        const std::tuple rank{key != beside, path.size(), path};
        if (!("/" + key).ends_with(ending) || (best && best_rank <= rank)) continue;
        best = id;
        best_rank = rank;
    }
    if (best) return best;
    const auto aliased = snapshot_.notes_with(alias_term(target));
    return aliased.empty()
               ? std::nullopt
               : std::optional{std::ranges::min(aliased, {}, [&](NoteId id) { return snapshot_.path(id); })};
}

std::optional<NoteId> Links::resolve(const Link& link, std::string_view source) const {
    if (!link.is_relative) return resolve(link.target, source);
    const auto beside = link.beside(source);
    for (const auto& path : {beside, beside + ".md"})
        if (const auto id = snapshot_.find(path)) return id;
    return resolve(link.target, source);
}

std::vector<Edge> Links::edges_from(const NoteDetails& note) const {
    std::vector<Edge> edges;
    for (const auto& link : note.links) {
        const auto id =
            link.is_relative || resolution_ == LinkResolution::name ? resolve(link, note.path) : std::nullopt;
        const auto unresolved = link.is_relative ? link.beside(note.path) : link.target;
        edges.push_back({note.path, id ? std::string{snapshot_.path(*id)} : unresolved, link.anchor});
    }
    return edges;
}

std::vector<NoteId> Links::possible_sources(const std::string& target) const {
    Strings keys{link_key(target)};
    while (resolution_ == LinkResolution::name && contains(keys.back(), "/"))
        keys.push_back(keys.back().substr(keys.back().find('/') + 1));
    if (const auto id = resolution_ == LinkResolution::name ? snapshot_.find(target) : std::nullopt)
        for (const auto& alias : snapshot_.details(*id).aliases) keys.push_back(link_key(alias));
    std::map<std::string_view, NoteId> by_path;
    for (const auto& key : keys)
        for (const NoteId id : snapshot_.notes_with(link_term(key))) by_path.emplace(snapshot_.path(id), id);
    std::vector<NoteId> sources;
    sources.reserve(by_path.size());
    for (const auto& [path, id] : by_path) sources.push_back(id);
    return sources;
}

std::vector<Edge> Links::edges_to(const std::string& target, std::size_t max_sources) const {
    std::vector<Edge> edges;
    std::size_t found = 0;
    for (const NoteId source : possible_sources(target)) {
        if (found == max_sources) break;
        const std::size_t before = edges.size();
        for (auto& edge : edges_from(snapshot_.details(source)))
            if (edge.target == target) edges.push_back(std::move(edge));
        found += edges.size() > before && snapshot_.path(source) != target;
    }
    return edges;
}

std::vector<Neighbour> Links::neighbours(const std::vector<Edge>& edges, std::string Edge::*end,
                                         std::size_t limit) const {
    std::vector<Neighbour> found;
    for (const auto& edge : edges) {
        if (edge.source == edge.target) continue;
        auto known =
            std::find_if(found.begin(), found.end(), [&](const Neighbour& other) { return other.path == edge.*end; });
        if (known == found.end()) {
            const auto id = found.size() < limit ? snapshot_.find(edge.*end) : std::nullopt;
            if (!id) continue;
            NoteDetails details = snapshot_.details(*id);
            known = found.insert(known, {edge.*end, std::move(details.name), std::move(details.description)});
        }
        if (!edge.anchor.empty()) add_once(known->anchors, edge.anchor);
    }
    return found;
}

std::vector<Neighbour> Links::outlinks(const NoteDetails& note, std::size_t limit) const {
    return neighbours(edges_from(note), &Edge::target, limit);
}

std::vector<Neighbour> Links::inlinks(const std::string& path, std::size_t limit) const {
    return neighbours(edges_to(path, limit), &Edge::source, limit);
}

}  // namespace reme
