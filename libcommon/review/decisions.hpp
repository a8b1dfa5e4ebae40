#pragma once
#include <string>
#include <vector>

#include "review/entries.hpp"

// What a reviewer decides. Each is a commit of its own, or throws and leaves the digest as it was.

namespace reme {

struct Decision {
    std::string status;  // accepted, rejected or undone
    Entry entry;         // that it is about
    std::string commit;
};

// Finishes what an earlier run left, and commits the edits made by hand.
void settle_history(const Past& past);

// By a name that find_hold takes. Accepting replays the change on the note as it is now.
Decision accept_change(const Past& past, const std::string& name);
Decision reject_change(const Past& past, const std::string& name);

// Accepts or rejects every held change, oldest first. One that fails does not stop the others.
void decide_all(const Past& past, bool accepts, const std::function<void(const Decision&)>& tell, const Warn& fail);

// Replays the inverses of these commits or of a run's, newest first, in one commit. None if they are all undone
// already.
std::vector<Decision> undo_changes(const Past& past, const Strings& commits, const std::string& run);

}  // namespace reme
