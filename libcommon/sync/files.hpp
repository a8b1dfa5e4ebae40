#pragma once
#include "history/trees.hpp"

namespace reme {

// Two lines of history, by their commits.
struct Fork {
    const Workspace& workspace;
    const Repository& repository;
    std::string base;  // empty if they have none
    std::string ours;
    std::string theirs;
};

// Our side's changes to everything but the digest's notes, as they go onto their tree.
struct CombinedFiles {
    Blobs changes;
    std::map<std::string, std::string> renamed;  // our files that made way for theirs
    bool study_is_stale = false;                 // both sides changed it
};

CombinedFiles combine_files(const Fork& fork);

// The text with its links to one path leading to another. Anchors and labels stay.
std::string with_links_renamed(std::string text, const std::string& from, const std::string& to);

}  // namespace reme
