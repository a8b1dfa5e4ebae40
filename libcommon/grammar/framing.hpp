#pragma once
#include <string_view>

namespace reme {

// Whether the rest of a message limits one of its sentences, so that it is not simply true as it stands: the sentence
// is under a heading or a lead-in, is part of a supposition or a quotation, or is taken back. A lead-in that only names
// what `subject` names sets no limit.
bool is_framed(std::string_view message, std::string_view sentence, std::string_view subject);

}  // namespace reme
