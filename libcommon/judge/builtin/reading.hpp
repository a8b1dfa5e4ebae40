#pragma once

#include "changes/draft.hpp"
#include "remarks/remarks.hpp"

namespace reme {

// A daily note as the built-in judge reads it. A remark's turn is its block.
struct Reading {
    const PendingNote& pending;
    bool among_people = false;
    std::vector<Remark> remarks;

    const Source& note() const { return pending.note; }
    const SourceBlock& block_of(const Remark& remark) const { return note().blocks[remark.turn]; }
    bool is_new(const Remark& remark) const { return pending.is_new[remark.turn]; }
};

// A sentence from a conversation is judged where it was said, since only the dialog shows whose it is, what was around
// it and whether it was taken back. The others are judged where they stand.
Reading read_note(const PendingNote& pending, const KnownNames& names, const DreamContext& context);

}  // namespace reme
