#pragma once
#include <optional>
#include <string>
#include <vector>

#include "workspace/speaker.hpp"
#include "workspace/workspace.hpp"

namespace reme {

// A paragraph or list item of a source: the piece that is marked done.
struct SourceBlock {
    std::string id;  // from its text, day and session, so that it survives a rename or an edit elsewhere in the note
    std::string plain_id;  // without the project or the document's name, which a checkpoint may hold in its place
    Speaker speaker;
    std::string heading;
    std::string text;  // without its speaker's label, and redacted
    bool in_list = false;
    bool changes_back = false;  // it repeats an earlier block that a later one had replaced
};

// A note that the digest may cite.
struct Source {
    std::string path;
    std::string name;
    std::optional<Date> day;
    std::string project;
    std::string session;
    std::string started_at;
    bool from_document = false;  // rather than from a conversation or the user's own hand
    bool remembered = false;     // holds statements that the user asked to have kept
    std::uint64_t file_hash = 0;
    std::vector<SourceBlock> blocks;

    bool is_among_people() const;
};

// A source with blocks still to dream. The others are context.
struct PendingNote {
    Source note;
    Date day;
    std::vector<bool> is_new;  // for each block

    Strings new_blocks() const;
    std::size_t new_bytes() const;
};

// Nothing if the file does not exist.
std::optional<Source> read_source(const Workspace& workspace, const std::string& path);

// Throws if no wikilink can name the path.
void require_linkable(const std::string& path);

// Finds quotes in one source.
class QuoteFinder {
public:
    explicit QuoteFinder(const Source& source);

    struct Match {
        bool is_whole_block = false;
        bool only_by_assistant = false;  // an unnamed one
        Speaker speaker;
        std::size_t times_said = 1;  // more only where it changes back
    };

    std::optional<Match> find(std::string_view quote) const;

private:
    struct Piece {
        std::size_t end;  // in text_
        Speaker speaker;
        bool changes_back;
    };

    std::string text_;
    std::vector<Piece> pieces_;
    Strings labels_;  // of the speakers, which a quote may begin with
};

// Whether a quote is too short to show anything.
bool is_too_short(std::string_view quote, const QuoteFinder::Match& match);

}  // namespace reme
