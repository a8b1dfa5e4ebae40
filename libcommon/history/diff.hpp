#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reme {

// Nothing stands for a file that does not exist.
using FileText = std::optional<std::string>;

// As git prints it.
std::string unified_diff(const std::string& path, const FileText& before, const FileText& after);

struct DiffLine {
    enum class Kind : std::uint8_t { same, gone, added };
    struct Part {
        Kind kind;
        std::string text;
    };

    int number = 0;  // in the new text; 0 for a line that went
    std::vector<Part> parts;
};

// The changed lines, word by word, with one line of context. Blank ones are left out.
std::vector<DiffLine> compare_words(const FileText& before, const FileText& after);

// The same as text, each line after its number. A word that went is [-marked-] or red, and one that
// came {+marked+} or green.
std::string word_diff(const FileText& before, const FileText& after, bool colour);

// Both sides' changes to `base`; nothing if they conflict.
FileText merge_texts(const std::string& base, const std::string& ours, const std::string& theirs);

// The same, but where they conflict both sides' lines are kept, the first's first.
std::string unite_texts(const std::string& base, const std::string& first, const std::string& second);

}  // namespace reme
