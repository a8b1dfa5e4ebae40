#pragma once
#include <cstdint>
#include <string>

#include "base/text.hpp"
#include "grammar/remarks.hpp"

// The names and headings that the extractive engine gives to notes whose subject no sentence names, in the language of
// the sentence.

namespace reme {

// "About me".
std::string name_for_self(const Parsed& sentence);

// "Coding preferences", "Food preferences", and so on.
std::string name_for_preference(const Parsed& sentence);

// "shop preferences", for rules that hold in one project.
std::string name_for_conventions(const std::string& project, const Parsed& sentence);

// "Gateway problem".
std::string name_for_trouble(const std::string& topic, const Parsed& sentence);

// Whether the name is that of a note on the user or their preferences, and so not one that a sentence would mention.
bool is_stock_name(std::string_view name);

// The section that a remark of this kind goes under; empty for the top of the note.
std::string section_for(const Remark& remark);

// "Notes on Skarvholm: harvest, feed".
std::string describe_subject(const std::string& name, const Strings& topics, bool chinese);

}  // namespace reme
