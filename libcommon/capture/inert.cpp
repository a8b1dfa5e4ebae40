#include "capture/inert.hpp"

#include "base/text.hpp"
#include "secrets/redaction.hpp"

namespace reme {

std::string inert(std::string_view text, std::size_t bytes) {
    return replace_all(shorten(redact(text), bytes), "[[", "[ [");
}

}  // namespace reme
