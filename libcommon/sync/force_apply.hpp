#pragma once
#include "statements/replay.hpp"

namespace reme {

// The lines that the revision added, as text of any kind, and that these notes lack.
Strings lines_lost(const NoteRevision& revision, const std::vector<NotePointer>& notes);

// Its frontmatter and title, with no statement or source.
DigestNote emptied(DigestNote note);

// What the note would be if the revision had its way where it conflicts: for a person to accept or reject.
NotePointer force_apply(const NoteRevision& revision, const NotePointer& present);

}  // namespace reme
