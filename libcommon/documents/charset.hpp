#pragma once
#include <string>
#include <string_view>

namespace reme {

// As decode_text, for a document from anywhere: it also tells GBK, Big5, Shift JIS and their kin by their bytes.
std::string decode_document(std::string bytes);

// The same, but bytes that are not UTF-8 are taken to be in the charset that was declared for them, if they can be.
std::string decode_declared(std::string bytes, const std::string& declared);

// From a media type or a meta tag; empty if it names none.
std::string charset_named_in(std::string_view text);

}  // namespace reme
