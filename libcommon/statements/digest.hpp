#pragma once
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "statements/digest_note.hpp"
#include "workspace/workspace.hpp"

namespace reme {

using NotePointer = std::shared_ptr<const DigestNote>;

inline std::optional<std::string> text_of(const NotePointer& note) {
    return note ? std::optional{note->text()} : std::nullopt;
}

inline NotePointer note_from(const std::optional<std::string>& text) {
    return text ? std::make_shared<const DigestNote>(*text) : nullptr;
}

// New contents by path; null for a note that goes.
using EditedNotes = std::map<std::string, NotePointer>;

// The digest's notes, read when first asked for, with edits that are kept in memory. Copies share what was read.
class Digest {
public:
    explicit Digest(const Workspace& workspace) : workspace_{&workspace} {}

    const Workspace& workspace() const { return *workspace_; }

    // Null if there is no such note.
    NotePointer find(const std::string& path);

    // Sorted.
    const std::set<std::string>& paths();

    void put(const std::string& path, NotePointer note);
    void put(const std::string& path, DigestNote note) {
        put(path, std::make_shared<const DigestNote>(std::move(note)));
    }

    // Takes a note away. Links to it then lead to `heir`, or with none become plain text.
    void remove(const std::string& path, const std::string& heir);

    // Has the note read from its file again.
    void forget(const std::string& path) { notes_.erase(path); }

    // What was put or removed since the last call.
    EditedNotes take_edits() { return std::exchange(edits_, {}); }

private:
    const Workspace* workspace_;
    std::map<std::string, NotePointer> notes_;
    std::optional<std::set<std::string>> paths_;
    EditedNotes edits_;
};

// The note with its links to `from` leading to `to`, or as plain text if that is empty. It reads the same, so its
// statements keep their ids.
std::string with_links_moved(std::string_view note, const std::string& from, const std::string& to);

}  // namespace reme
