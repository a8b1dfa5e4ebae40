#pragma once
#include <string>
#include <string_view>
#include <vector>

namespace reme {

struct SentenceText {
    std::string text;  // on one line, without bold marks or a list marker
    bool in_list = false;
};

// The prose of a message. Code blocks, tables, quotations, headings and lines of logs or source are left out, except
// that a single line of code which a sentence announces with a colon joins that sentence.
std::vector<SentenceText> split_sentences(std::string_view text);

// Whether a full stop after this text would not end a sentence.
bool ends_in_abbreviation(std::string_view text);

// The sentence cut at its commas, semicolons and dashes. The views point into it.
std::vector<std::string_view> split_clauses(std::string_view sentence);

}  // namespace reme
