#pragma once
#include "capture/flush.hpp"
#include "import/sources.hpp"

namespace reme {

struct ImportReport {
    std::size_t files = 0;
    std::size_t unchanged_files = 0;  // since an earlier import finished them
    std::size_t conversations = 0;    // with anything new
    std::size_t messages = 0;
    std::size_t bytes = 0;
    std::size_t excluded = 0;  // conversations
    Strings notes;
    Strings without_turns;  // files
    Strings failures;
};

// Stores and writes up each conversation as it is read, so that a run which is cut short loses nothing and the next
// one goes on. With no engine it writes nothing, and counts all that the unfinished files hold.
ImportReport import_files(const Strings& files, const Workspace& workspace, Engine* engine, const Clock& clock,
                          const Observer& observer, const std::string& hint = {});

}  // namespace reme
