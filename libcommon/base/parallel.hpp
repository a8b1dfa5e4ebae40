#pragma once
#include <cstddef>
#include <functional>

namespace reme {

// How many threads are worth starting.
std::size_t core_count();

// Calls work(0) ... work(count - 1) at once, one of them on this thread, and rethrows the first failure.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace reme
