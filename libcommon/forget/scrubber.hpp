#pragma once
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "history/record.hpp"
#include "statements/digest_note.hpp"
#include "text/word_run.hpp"
#include "workspace/markdown.hpp"
#include "workspace/workspace.hpp"

namespace reme {

struct NoteFile {
    std::string path;
    std::string text;

    bool operator==(const NoteFile&) const = default;
};

// Takes one session, or some words, out of any version of a note and out of commit messages. It reads no files, so the
// work tree and the history are treated alike. It is shown the notes first, then the records, then the notes again.
class Scrubber {
public:
    Scrubber(const Workspace& workspace, std::string session, std::string_view matching);

    bool is_of_session(const NoteFile& note) const;
    bool matches(std::string_view text) const;

    // Whether the words name the file, or a folder on its path that the user made.
    bool names(std::string_view path) const;

    // A name cannot tell "C++" from "C", so with such words it counts only if the note's text has them too.
    void add_note(const NoteFile& note);
    // A note that goes, so that links to it go too, and statements that rest on it alone.
    void add_lost_note(const std::string& path) { lost_notes_.insert(path); }
    void add_lost_statement(const std::string& id) { lost_statements_.insert(id); }
    void add_record(const Record& record);

    // What a commit with a lost citation did to a note, so that the wording and description from before can return.
    void add_lost_revision(const std::string& path, const DigestNote& before, const DigestNote& after);

    bool has_lost_citation(const Record& record) const;
    bool touches(const Record& record) const;

    // Whether the note has lost a source for a line that someone has since reworded or deleted.
    bool loses_track(const DigestNote& note) const;

    // Nothing if the whole note goes. A daily note that is named after the words gets another path.
    std::optional<NoteFile> scrub(const NoteFile& note) const;

    std::string scrub_message(const std::string& message) const;

private:
    using Pair = std::pair<std::string, std::string>;  // a statement and a source

    bool is_lost(const Citation& citation) const;
    bool is_lost(const DigestNote::Statement& statement, const DigestNote& note) const;
    std::string new_path(const std::string& path) const;
    std::string scrub_links(std::string text) const;
    std::string scrub_fields(std::string text, const std::string& name) const;
    std::string scrub_body(const std::string& text, bool in_digest) const;
    std::optional<std::string> scrub_block(const Block& block, bool in_digest) const;
    bool is_lost(const DigestNote::Backing& backing) const;
    void remove_statement(const DigestNote::Statement& gone, DigestNote& note) const;
    std::optional<std::string> scrub_digest_note(const NoteFile& file) const;

    const Workspace& workspace_;
    std::string session_;
    WordRun words_;
    WordRun slug_words_;  // as a file's name spells them, which is without signs
    std::set<std::string> named_notes_;
    std::set<std::string> lost_notes_;
    std::set<std::string> lost_statements_;
    std::set<Pair> cited_;
    std::set<Pair> lost_backings_;
    std::map<Pair, std::string> earlier_descriptions_;     // by path and lost description
    std::map<std::string, std::string> earlier_wordings_;  // by the id of the refined statement
    std::set<std::string> lost_summaries_;
};

}  // namespace reme
