#pragma once
#include <string>
#include <vector>

#include "digest/digest.hpp"

namespace reme {

// What a commit did to one note. Null is a note that does not exist.
struct NoteRevision {
    std::string path;
    NotePointer before;
    NotePointer after;
};

// Makes the same changes to the digest as it is now, statement by statement, since a textual merge would conflict in
// the Sources. Statements are followed into other notes. Throws, with the reason, if one that is to be replaced or
// taken out has been changed since; the digest is then half edited, and of no further use.
void replay(const std::vector<NoteRevision>& revisions, Digest& digest);

}  // namespace reme
