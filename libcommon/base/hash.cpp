#include "base/hash.hpp"

#include <sys/random.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/error.hpp"

namespace reme {

std::uint64_t hash_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::string hash_id(std::initializer_list<std::string_view> parts) {
    std::string joined;
    for (const auto part : parts) joined.append(part).push_back('\0');
    return fmt::format("{:016x}", hash_bytes(joined));
}

std::string random_id() {
    std::uint64_t number = 0;
    if (getentropy(&number, sizeof number) != 0) throw_errno("read", "random bytes");
    return fmt::format("{:016x}", number);
}

}  // namespace reme
