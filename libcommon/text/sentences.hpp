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

// The whole line cut into sentences, each with the spaces after it. The views point into it.
std::vector<std::string_view> sentences_of_line(std::string_view line);

// The sentence cut at its commas, semicolons and dashes. The views point into it.
std::vector<std::string_view> split_clauses(std::string_view sentence);

}  // namespace reme
