#pragma once
#include "changes/draft.hpp"

namespace reme {

// Why a change is held.
constexpr std::string_view not_typed = "it is not in words that the user typed";

// Whether one message that the user typed in the source's conversation backs the edit's text. A daily line does not
// show that, since a model may have written it. Where there is no conversation, the source's own lines must do.
bool is_typed_rule(const Edit& edit, const Source& source, const DreamContext& context);

}  // namespace reme
