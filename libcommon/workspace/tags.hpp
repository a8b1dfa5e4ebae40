#pragma once
#include "workspace/markdown.hpp"

namespace reme {

// Those of its frontmatter, and in a note that a person wrote also its #tags and Logseq's `tags::`.
Strings tags_of(const Document& document);

}  // namespace reme
