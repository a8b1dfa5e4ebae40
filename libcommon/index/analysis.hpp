#pragma once
#include <string>
#include <vector>

#include "index/details.hpp"
#include "index/format.hpp"
#include "workspace/workspace.hpp"

namespace reme {

struct AnalysedPassage {
    std::string text;  // to be searched: with its headings, and links as a reader sees them
    PassageRow row;
    std::uint64_t key = no_passage_key;
};

// A file, ready to go into a segment.
struct AnalysedNote {
    NoteDetails details;
    NoteRow row;
    std::string head;  // its name, description, tags and other fields, to be searched
    std::vector<AnalysedPassage> passages;
    Strings statements;  // of a digest note: their ids
};

// From a folder or file name that starts with a date, else from the frontmatter.
std::optional<Date> date_of_note(std::string_view path, const Frontmatter& frontmatter);

// Reads and analyses a file. One that is too large or unreadable comes back as skipped, with the reason.
AnalysedNote analyse_file(const Workspace& workspace, const std::string& path);

// What analyse_file would give as the content hash.
std::uint64_t content_hash_of(const Workspace& workspace, const std::string& path);

}  // namespace reme
