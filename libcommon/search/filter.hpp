#pragma once
#include <functional>
#include <optional>
#include <string>

#include "base/date.hpp"
#include "index/snapshot.hpp"

namespace reme {

// Which notes a search may return.
struct Filter {
    std::optional<Date> since;  // inclusive; a note without a date passes
    std::optional<Date> until;
    Strings tags;                        // it has any of them
    Strings under;                       // it is, or lies in, any of these paths
    std::optional<std::string> project;  // in full or by its last name; a note of no project passes
    bool digest_only = false;
    bool dated_only = false;
    std::function<bool(std::string_view)> accepts_path;
    std::function<bool(std::string_view)> accepts_project;

    bool empty() const {
        return !since && !until && tags.empty() && under.empty() && !project && !digest_only && !accepts_path &&
               !accepts_project;
    }

    // Whether it says enough to list notes by, with no query.
    bool chooses() const { return since || until || !tags.empty() || !under.empty(); }

    // A dialog may span days, so its passages are dated one by one.
    bool accepts(const Snapshot& snapshot, NoteId id) const;
    bool accepts_day(std::int32_t day) const;
};

}  // namespace reme
