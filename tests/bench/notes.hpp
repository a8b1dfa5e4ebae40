#pragma once
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

// Visits the path and the text of each Markdown file below the folder.
template <typename Visit>
void for_each_note(const std::string& folder, Visit visit) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
        if (entry.path().extension() != ".md") continue;
        std::ostringstream text;
        text << std::ifstream{entry.path()}.rdbuf();
        visit(entry.path().string(), text.str());
    }
}
