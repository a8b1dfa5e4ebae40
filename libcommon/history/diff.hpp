#pragma once
#include <optional>
#include <string>

namespace reme {

// Nothing stands for a file that does not exist.
using FileText = std::optional<std::string>;

// As git prints it.
std::string unified_diff(const std::string& path, const FileText& before, const FileText& after);

// The changed lines with one of context, each after its number. A word that went is [-marked-] or red, and one that
// came {+marked+} or green.
std::string word_diff(const FileText& before, const FileText& after, bool colour);

// Both sides' changes to `base`; nothing if they conflict.
FileText merge_texts(const std::string& base, const std::string& ours, const std::string& theirs);

}  // namespace reme
