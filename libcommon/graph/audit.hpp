#pragma once
#include <cstdint>
#include <string>
#include <vector>

#include "graph/links.hpp"

namespace reme {

struct Finding {
    enum class Kind : std::uint8_t { broken_link, bad_frontmatter, skipped, orphan, source_gone };

    Kind kind = Kind::broken_link;
    std::string path;
    std::size_t line = 0;    // 0 if it is about the whole note
    std::string target;      // of a broken link, or the source that is gone
    std::string suggestion;  // the note that it likely means
    std::string message;     // a whole line for the user
};

std::string_view finding_name(Finding::Kind kind);

// By path and line. An orphan is a note, outside the daily folder, that links to no other and that none links to.
std::vector<Finding> audit(const Workspace& workspace, const Snapshot& snapshot);

}  // namespace reme
