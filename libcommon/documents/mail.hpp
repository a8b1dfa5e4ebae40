#pragma once
#include <string>
#include <string_view>

namespace reme {

// An eml file: its subject, who wrote to whom and when, its text, and the names of its attachments.
std::string markdown_of_mail(std::string_view bytes);

}  // namespace reme
