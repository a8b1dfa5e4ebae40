#pragma once
#include <functional>
#include <string>
#include <vector>

#include "statements/digest.hpp"

namespace reme {

// What a commit did to one note. Null is a note that does not exist.
struct NoteRevision {
    std::string path;
    NotePointer before;
    NotePointer after;
};

// What only the history knows.
struct Lineage {
    // A note, and all that statements have moved to from it.
    std::function<Strings(const std::string& path)> heirs_of;

    // Whether a commit says that the source backs the statement. If none does, the statement took the source over from
    // one that it refined.
    std::function<bool(const std::string& id, const std::string& source)> is_cited;
};

// Makes the same changes to the digest as it is now, statement by statement, since a textual merge would conflict in
// the Sources. Statements are followed into other notes. Throws, with the reason, if one that is to be replaced or
// taken out has been changed since; the digest is then half edited, and of no further use.
void replay(const std::vector<NoteRevision>& revisions, const Lineage& lineage, Digest& digest);

}  // namespace reme
