#pragma once
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "digest/digest_note.hpp"
#include "dream/record.hpp"
#include "workspace/workspace.hpp"

namespace reme {

struct NoteFile {
    std::string path;
    std::string text;

    bool operator==(const NoteFile&) const = default;
};

// The text without its sentences that hold the words; empty if they reach across sentences.
std::string without_sentences(std::string_view text, const Strings& words);

// Those that do hold them; the whole text if they reach across sentences.
std::string sentences_with(std::string_view text, const Strings& words);

// Takes one session, or some words, out of any version of a note and out of commit messages. It reads no files, so the
// work tree and the history are treated alike. It is shown the notes first, then the records, then the notes again.
class Scrubber {
public:
    Scrubber(const Workspace& workspace, std::string session, Strings words)
        : workspace_{workspace}, session_{std::move(session)}, words_{std::move(words)} {}

    bool is_of_session(const NoteFile& note) const;
    bool matches(std::string_view text) const;

    // A note that goes, so that links to it go too, and statements that rest on it alone.
    void add_lost_note(const std::string& path) { lost_notes_.insert(path); }
    void add_lost_statement(const std::string& id) { lost_statements_.insert(id); }
    void add_record(const Record& record);

    bool touches(const Record& record) const;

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
    std::string scrub_body(const std::string& text, bool has_sources) const;
    std::optional<std::string> scrub_digest_note(const NoteFile& file) const;

    const Workspace& workspace_;
    std::string session_;
    Strings words_;
    std::set<std::string> lost_notes_;
    std::set<std::string> lost_statements_;
    std::set<Pair> cited_;
    std::set<Pair> lost_backings_;
    std::set<std::string> lost_descriptions_;  // of notes that were made from what is lost
    std::set<std::string> lost_summaries_;
};

}  // namespace reme
