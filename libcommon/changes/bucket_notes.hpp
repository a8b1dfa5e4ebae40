#pragma once
#include <map>
#include <optional>
#include <set>
#include <string>

#include "statements/digest.hpp"

namespace reme {

// The notes in the digest's three buckets, by path and by name, with edits that are kept in memory.
class BucketNotes {
public:
    explicit BucketNotes(const Workspace& workspace) : digest_{workspace} {}

    const Digest& digest() const { return digest_; }

    // Null if there is no such note.
    NotePointer find(const std::string& path) { return digest_.find(path); }

    // Sorted.
    const std::set<std::string>& paths();

    // Those with a name or an alias that begins with the same word as one of these subject keys, and maybe a few more.
    std::set<std::string> named_like(const Strings& keys);

    void put(const EditedNotes& notes);

    // Takes back every edit: those notes are read from their files again, and the others stay as they were read.
    void reread_edited();

private:
    void add_names(const std::string& path);

    Digest digest_;
    std::optional<std::set<std::string>> paths_;
    std::optional<std::map<std::string, std::set<std::string>>> by_first_word_;
    std::set<std::string> edited_;
};

// Its frontmatter's name, else its file's.
std::string name_of(const DigestNote& note, const std::string& path);

// The subject_key of its name, and of each of its aliases.
Strings keys_of(const DigestNote& note, const std::string& path);

}  // namespace reme
