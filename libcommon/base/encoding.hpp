#pragma once
#include <string>
#include <string_view>

namespace reme {

// A file as an editor saved it, as UTF-8 with plain newlines. Understands byte order marks, UTF-16, CRLF and CR,
// and reads bytes that are not UTF-8 as Windows-1252.
std::string decode_text(std::string bytes);

// The bytes to save for `text`, an edited decode_text(original). Unchanged lines keep their bytes; new ones take the
// original's encoding and line ending.
std::string encode_like(std::string_view text, std::string_view original);

std::string to_base64(std::string_view bytes);

}  // namespace reme
