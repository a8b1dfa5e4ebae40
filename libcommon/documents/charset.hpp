#pragma once
#include <string>

namespace reme {

// As decode_text, for a document from anywhere: it also tells GBK, Big5, Shift JIS and their kin by their bytes.
std::string decode_document(std::string bytes);

}  // namespace reme
