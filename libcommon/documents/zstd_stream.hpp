#pragma once
#include "dialog/byte_stream.hpp"

namespace reme {

// What the Zstandard frames in the file hold. Reading throws if they are damaged or cut short.
ByteStream zstd_stream(const std::string& file);

}  // namespace reme
