#pragma once
#include <optional>
#include <string>

#include "base/date.hpp"
#include "index/snapshot.hpp"

namespace reme {

// Which notes a search may return.
struct Filter {
    std::optional<Date> since;  // inclusive; a note without a date passes
    std::optional<Date> until;
    Strings tags;   // it has any of them
    Strings under;  // it is, or lies in, any of these paths

    bool empty() const { return !since && !until && tags.empty() && under.empty(); }
    bool accepts(const Snapshot& snapshot, NoteId id) const;
};

}  // namespace reme
