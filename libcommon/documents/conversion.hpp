#pragma once
#include <string>
#include <string_view>

// Documents that other programs read for us, as Markdown. Each throws as run_helper does.

namespace reme {

// Pages with no text are read by OCR.
std::string markdown_of_pdf(const std::string& bytes);

// What pandoc reads. `extension` has no dot.
std::string markdown_by_pandoc(const std::string& bytes, const std::string& extension);

std::string markdown_of_workbook(const std::string& bytes);

}  // namespace reme
