#pragma once
#include <string_view>
#include <vector>

#include "index/details.hpp"
#include "index/format.hpp"
#include "workspace/markdown.hpp"

namespace reme {

// What a search returns: whole lines of a note. The views point into the note's text.
struct Passage {
    LineRange lines;
    std::string_view text;
    std::vector<std::string_view> headings;  // that enclose it, but for its own and the note's title
    PassageKind kind = PassageKind::text;
    std::optional<std::string> speaker;  // in a conversation: the name, which may be empty
};

// A short note is one passage. A longer one is cut at headings and changes of speaker, and then between blocks. The
// Superseded and Sources sections always stand apart.
std::vector<Passage> split_passages(const Document& document, NoteKind kind = NoteKind::plain);

}  // namespace reme
