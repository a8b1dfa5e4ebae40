#pragma once
#include <cstdint>
#include <string>

#include "base/text.hpp"
#include "remarks/remarks.hpp"

// The names and headings that the extractive engine gives to notes whose subject no sentence names, in the language of
// the sentence.

namespace reme {

// "About me".
std::string name_for_self(const Parsed& sentence);

// "Coding preferences", "Food preferences", and so on.
std::string name_for_preference(const Parsed& sentence);

// "General notes", for facts outside any project whose subject has no note.
std::string name_for_the_rest(const Parsed& sentence);

// Whether the name is one of these, and so not one that a sentence would mention.
bool is_stock_name(std::string_view name);

// The section that a remark of this kind goes under; empty for the top of the note.
std::string section_for(const Remark& remark);

// "Notes on Skarvholm: harvest, feed".
std::string describe_subject(const std::string& name, const Strings& topics, bool chinese);

}  // namespace reme
