#pragma once
#include "base/observer.hpp"
#include "judge/engine.hpp"

namespace reme {

// What became of one file.
struct ResourceResult {
    enum class Action : std::uint8_t {
        created,
        updated,
        renamed,
        deleted,
        kept,       // the file is gone, and its note was edited
        read,       // it is in the vault, and is searched without a note
        unchanged,  // only of a file that was asked for
        skipped,    // it has no substance, or its failure was reported before
        waiting,    // for a model, a program or its writer
        failed
    };

    std::string resource;
    Action action = Action::unchanged;
    std::string note;
    std::string reason;

    std::string_view action_name() const;
    bool changes_note() const { return action <= Action::deleted; }
};

// One line for the user.
std::string describe(const ResourceResult& result);

Strings failures_in(const std::vector<ResourceResult>& results);

struct ScanRequest {
    std::optional<Strings> paths;  // files or folders, if not all
    bool include_images = true;
    bool retry = false;  // what failed before
    bool redo = false;   // extractive notes that nobody has edited
};

// Brings the daily notes in step with the documents. One file's failure does not stop the others.
std::vector<ResourceResult> scan_resources(const Workspace& workspace, const ScanRequest& request, Engine& engine,
                                           const Clock& clock, const Observer& observer);

}  // namespace reme
