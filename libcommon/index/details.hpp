#pragma once
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "workspace/wikilink.hpp"

namespace reme {

struct LineRange {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

struct PassagePlace {
    LineRange lines;

    // In a dialog: the file's line, whose message the lines above then count in, and its day.
    std::uint32_t record = 0;
    std::int32_t day = 0;
};

// What the index keeps of a note for showing and filtering it. The text itself is read from the file.
struct NoteDetails {
    std::string path;
    std::string project;
    Strings tags;
    Strings aliases;  // by which Logseq links to it
    std::string name;
    std::string description;
    std::string problem;  // broken frontmatter, or why the file was skipped
    std::uint64_t content_hash = 0;
    bool is_of_document = false;
    std::vector<Link> links;
    std::vector<PassagePlace> passages;
};

std::string encode_details(const NoteDetails& details);
NoteDetails decode_details(std::string_view bytes);

// The path alone, as a view into the bytes.
std::string_view decode_path(std::string_view bytes);

// A path or a link's target, folded and without ".md" or leading dots, for finding one by the other.
std::string link_key(std::string_view path);

// Links, file names and the ids of statements are in the dictionary as terms that no text can spell.
std::string link_term(std::string_view key);
std::string name_term(std::string_view path);
std::string alias_term(std::string_view alias);
std::string statement_term(std::string_view id);

// A number that stands for a speaker's name, given as a term. Never 0 or 1.
std::uint16_t speaker_code(std::string_view term);

}  // namespace reme
