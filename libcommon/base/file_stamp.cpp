#include "base/file_stamp.hpp"

#include "base/hash.hpp"
#include "base/platform.hpp"

namespace reme {

FileStamp stamp_of(std::string_view path, const struct stat& status, std::int64_t started) {
    const auto [modified, changed] = times_of(status);
    const std::int64_t facts[] = {static_cast<std::int64_t>(hash_bytes(path)), status.st_size, modified, changed,
                                  static_cast<std::int64_t>(status.st_ino)};
    const auto stamp = hash_bytes({reinterpret_cast<const char*>(facts), sizeof facts});
    // A file system that keeps whole seconds, or hundredths, needs a wider margin.
    const std::int64_t margin = changed % 10'000'000 == 0 ? 2'000'000'000 : 0;
    return {path, stamp, changed + margin >= started && changed < started + 2'000'000'000};
}

}  // namespace reme
