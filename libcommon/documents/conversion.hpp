#pragma once
#include <string>
#include <string_view>
#include "base/observer.hpp"

// Documents that other programs read for us, as Markdown. Each throws as run_helper does.

namespace reme {

// Pages with no text are read by OCR.
std::string markdown_of_pdf(const std::string& bytes, const Observer& observer);

// By OCR. Empty if that finds only scraps, as in most photos.
std::string markdown_of_picture(const std::string& bytes);

// What pandoc reads. `extension` has no dot.
std::string markdown_by_pandoc(const std::string& bytes, const std::string& extension);

std::string markdown_of_workbook(const std::string& bytes);

}  // namespace reme
