#pragma once
#include <cstdint>
#include <ctime>
#include <functional>
#include <string_view>

// What only Linux offers. Another system needs its own platform.cpp.

namespace reme {

// Visits the folders and regular files in an open folder, "." and ".." included.
void for_each_entry(int folder, const std::function<void(std::string_view name, bool is_folder)>& visit);

inline std::int64_t nanoseconds_of(const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000) + time.tv_nsec;
}

// The clock that stamps files, which moves in ticks of some milliseconds. No later write gets an earlier time.
std::int64_t file_clock_nanoseconds();

}  // namespace reme
