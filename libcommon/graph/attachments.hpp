#pragma once
#include <map>
#include <optional>

#include "workspace/wikilink.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// Finds what a link leads to that is no indexed note: a picture, a document or a dialog.
class Attachments {
public:
    explicit Attachments(const Workspace& workspace) : workspace_{workspace} {}

    // Where links go by name, the end of a path will do. Of several such files the shortest path wins.
    std::optional<std::string> resolve(const Link& link, std::string_view source);

    // The paths of all that have this name, in any case.
    Strings named(std::string_view wanted, std::string_view but = {});

private:
    const Workspace& workspace_;
    std::optional<std::map<std::string, Strings>> by_name_;  // folded; listed when it is first needed
};

}  // namespace reme
