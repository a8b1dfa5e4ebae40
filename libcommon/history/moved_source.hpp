#pragma once
#include "workspace/workspace.hpp"

namespace reme {

// A sync gives a daily note a number when another machine has one of its name, and commits go on citing the old one.
// This is the note that has the quote now; `source` itself if none has.
std::string path_with_quote(const Workspace& workspace, const std::string& source, const std::string& quote);

}  // namespace reme
