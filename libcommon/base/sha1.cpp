#include "base/sha1.hpp"

#include <sha1.h>

namespace reme {

std::string sha1_of(std::string_view bytes) {
    char digits[SHA1_DIGEST_STRING_LENGTH];
    return SHA1Data(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digits);
}

}  // namespace reme
