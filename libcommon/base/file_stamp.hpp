#pragma once
#include <cstdint>
#include <string_view>

struct stat;

namespace reme {

struct FileStamp {
    std::string_view path;
    std::uint64_t stamp = 0;  // a hash of the path, size, times and inode

    // Changed so lately that another write could leave the same times.
    bool racy = false;
};

// `started` is what file_clock_nanoseconds gave before the file was looked at.
FileStamp stamp_of(std::string_view path, const struct stat& status, std::int64_t started);

}  // namespace reme
