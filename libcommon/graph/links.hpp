#pragma once
#include <optional>
#include <string>
#include <vector>

#include "index/snapshot.hpp"
#include "workspace/workspace.hpp"

namespace reme {

struct Edge {
    std::string source;
    std::string target;  // a note's path, or the link's own text if no indexed note answers to it
    std::string anchor;

    auto operator<=>(const Edge&) const = default;
};

struct Neighbour {
    std::string path;
    std::string name;
    std::string description;
    Strings anchors;
};

// The links between the notes of a snapshot.
class Links {
public:
    Links(const Snapshot& snapshot, LinkResolution resolution) : snapshot_{snapshot}, resolution_{resolution} {}

    // A target is a literal path. By name, it may also be the end of one, in any case and without ".md"; of several
    // such notes the one beside the source wins, and then the one with the shortest path.
    std::optional<NoteId> resolve(std::string_view target, std::string_view source) const;

    // A Markdown link is first taken from the source's folder, with or without ".md".
    std::optional<NoteId> resolve(const Link& link, std::string_view source) const;

    // In the note's own order.
    std::vector<Edge> edges_from(const NoteDetails& note) const;

    // The notes with a link that is spelt as one to the target could be, by path.
    std::vector<NoteId> possible_sources(const std::string& target) const;

    // By source. The target need not exist.
    std::vector<Edge> edges_to(const std::string& target, std::size_t max_sources = ~std::size_t{0}) const;

    // Other indexed notes, each once.
    std::vector<Neighbour> outlinks(const NoteDetails& note, std::size_t limit) const;
    std::vector<Neighbour> inlinks(const std::string& path, std::size_t limit) const;

private:
    std::vector<Neighbour> neighbours(const std::vector<Edge>& edges, std::string Edge::*end, std::size_t limit) const;

    const Snapshot& snapshot_;
    LinkResolution resolution_;
};

}  // namespace reme
